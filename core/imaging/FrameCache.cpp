#include "imaging/FrameCache.h"

#include <algorithm>

#include "errors/InputError.h"

namespace cathlens {
namespace {

/// Enough for six panes and their look-ahead. An older wish is for a frame that has gone by.
constexpr size_t mostWishes = 48;

size_t bytesOf(const FrameCache::Entry& entry) {
    return entry.pixels.total() * entry.pixels.elemSize() + entry.failure.size();
}

}  // namespace

FrameCache::FrameCache(FrameSource& source, size_t capacityInBytes)
    : source_(source), capacityInBytes_(capacityInBytes) {}

FrameCache::~FrameCache() {
    const std::scoped_lock lock(mutex_);
    wishes_.clear();
}

cv::Mat FrameCache::frame(const Run& run, int index) {
    const Entry entry = fetch(run, index);
    if (entry.pixels.empty()) {
        throw InputError(entry.failure);
    }
    return entry.pixels;
}

std::optional<FrameCache::Entry> FrameCache::request(const Run& run, int index) {
    if (auto entry = find({run.handle, index})) {
        return entry;
    }
    const std::scoped_lock lock(mutex_);
    if (std::ranges::none_of(wishes_,
                             [&](const Wish& wish) { return wish.index == index && wish.run.handle == run.handle; })) {
        wishes_.push_back({run, index});
        if (wishes_.size() > mostWishes) {
            wishes_.pop_front();
        } else {
            fetcher_.post([this] { fetchNewestWish(); });
        }
    }
    return std::nullopt;
}

size_t FrameCache::bytesHeld() const {
    const std::scoped_lock lock(mutex_);
    return bytesHeld_;
}

std::optional<FrameCache::Entry> FrameCache::find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = positions_.find(key);
    if (found == positions_.end()) {
        return std::nullopt;
    }
    newestFirst_.splice(newestFirst_.begin(), newestFirst_, found->second);
    return found->second->second;
}

FrameCache::Entry FrameCache::fetch(const Run& run, int index) {
    const Key key{run.handle, index};
    const std::scoped_lock lock(sourceMutex_);
    if (const auto held = find(key)) {
        return *held;
    }
    Entry entry;
    try {
        entry.pixels = source_.frame(run, index);
    } catch (const std::exception& error) {
        entry.failure = error.what();
    }
    store(key, entry);
    return entry;
}

void FrameCache::store(const Key& key, const Entry& entry) {
    const std::scoped_lock lock(mutex_);
    positions_[key] = newestFirst_.emplace(newestFirst_.begin(), key, entry);
    bytesHeld_ += bytesOf(entry);
    while (bytesHeld_ > capacityInBytes_) {
        bytesHeld_ -= bytesOf(newestFirst_.back().second);
        positions_.erase(newestFirst_.back().first);
        newestFirst_.pop_back();
    }
}

void FrameCache::fetchNewestWish() {
    std::unique_lock lock(mutex_);
    if (wishes_.empty()) {
        return;
    }
    const Wish wish = std::move(wishes_.back());
    wishes_.pop_back();
    lock.unlock();
    fetch(wish.run, wish.index);
}

}  // namespace cathlens
