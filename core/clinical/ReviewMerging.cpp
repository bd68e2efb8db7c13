#include "clinical/ReviewMerging.h"

namespace cathlens {
namespace {

template <typename Value>
void change(Value& stored, const Value& before, const Value& after) {
    if (before != after) {
        stored = after;
    }
}

void change(RunChoice& stored, const RunChoice& before, const RunChoice& after) {
    change(stored.side, before.side, after.side);
    change(stored.use, before.use, after.use);
    change(stored.keyFrame, before.keyFrame, after.keyFrame);
}

template <typename Key, typename Value>
void change(std::map<Key, Value>& stored, const std::map<Key, Value>& before, const std::map<Key, Value>& after) {
    std::erase_if(stored,
                  [&](const auto& entry) { return before.contains(entry.first) && !after.contains(entry.first); });
    for (const auto& [key, value] : after) {
        const bool wasThere = before.contains(key);
        if (!wasThere || before.at(key) != value) {
            if constexpr (std::is_same_v<Value, RunChoice>) {
                change(stored[key], wasThere ? before.at(key) : Value(), value);
            } else {
                stored[key] = value;
            }
        }
    }
}

}  // namespace

Review withChanges(Review stored, const Review& from, const Review& to) {
    change(stored.runs, from.runs, to.runs);
    change(stored.interventionStartsAt, from.interventionStartsAt, to.interventionStartsAt);
    change(stored.dominance, from.dominance, to.dominance);
    change(stored.clinical, from.clinical, to.clinical);
    return stored;
}

}  // namespace cathlens
