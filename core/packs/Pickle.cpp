#include "packs/Pickle.h"

#include <cstring>
#include <map>
#include <utility>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

using Id = Pickle::Id;
using Kind = Pickle::Kind;

/// A checkpoint with its optimiser has some tens of thousands.
constexpr size_t mostValues = 2'000'000;

/// Python's stack machine. The opcodes are named in its pickletools module.
class Machine {
public:
    Machine(std::string_view& bytes, std::vector<Pickle::Value>& values) : bytes_(bytes), values_(values) {}

    Id run() {
        for (auto opcode = read<std::uint8_t>(); opcode != '.'; opcode = read<std::uint8_t>()) {
            if (!makeScalar(opcode) && !makeContainer(opcode) && !noteCall(opcode) && !manageStack(opcode)) {
                throw InputError(translated("its pickle has the unknown instruction 0x{:02x}", opcode));
            }
        }
        return pop();
    }

private:
    bool makeScalar(std::uint8_t opcode) {
        // clang-format off
        switch (opcode) {
            case 'K': return push({Kind::integer, read<std::uint8_t>()});
            case 'M': return push({Kind::integer, read<std::uint16_t>()});
            case 'J': return push({Kind::integer, read<std::int32_t>()});
            case 'U': case 0x8c: return push({Kind::text, 0, std::string(take(read<std::uint8_t>()))});
            case 'T': case 'X': return push({Kind::text, 0, std::string(take(read<std::uint32_t>()))});
            case 'N': case 0x88: case 0x89: return push({});  // None, True, False
            case 'G': return skip(8);  // A float.
            case 'C': case 0x8a: return skip(read<std::uint8_t>());  // Bytes, and long integers.
            case 'B': case 0x8b: return skip(read<std::uint32_t>());
            case 0x8d: case 0x8e: case 0x96: return skip(read<std::uint64_t>());
            default: return false;
        }
        // clang-format on
    }

    bool makeContainer(std::uint8_t opcode) {
        // clang-format off
        switch (opcode) {
            case ')': case ']': case 0x8f: return push({Kind::sequence});
            case '}': return push({Kind::dictionary});
            case 't': case 0x91: return push({.kind = Kind::sequence, .items = popToMark()});
            case 0x85: case 0x86: case 0x87: return push({.kind = Kind::sequence, .items = pop(opcode - 0x84U)});
            case 'a': return append(pop(1), &Pickle::Value::items);
            case 'e': case 0x90: return append(popToMark(), &Pickle::Value::items);
            case 's': return append(pop(2), &Pickle::Value::entries);
            case 'u': return append(popToMark(), &Pickle::Value::entries);
            default: return false;
        }
        // clang-format on
    }

    bool noteCall(std::uint8_t opcode) {
        if (opcode == 'c') {
            const std::string module = line();
            return push({Kind::name, 0, module + "." + line()});
        }
        if (opcode == 0x93) {
            const auto parts = pop(2);
            return push({Kind::name, 0, shortText(parts[0]) + "." + shortText(parts[1])});
        }
        if (opcode == 'R' || opcode == 0x81 || opcode == 0x92) {
            const auto parts = pop(opcode == 0x92 ? 3 : 2);
            return push({Kind::call, 0, shortText(parts[0]), fewItems(parts[1])});
        }
        return opcode == 'Q' && push({.kind = Kind::persistent, .items = fewItems(pop())});
    }

    bool manageStack(std::uint8_t opcode) {
        // clang-format off
        switch (opcode) {
            case 0x80: take(1); break;  // The protocol.
            case 0x95: take(8); break;  // A frame's length.
            case '(': marks_.push_back(stack_.size()); break;
            case '0': case 'b': pop(); break;  // An object's state is of no use here.
            case '1': popToMark(); break;
            case 'q': memo_[read<std::uint8_t>()] = top(); break;
            case 'r': memo_[read<std::uint32_t>()] = top(); break;
            case 0x94: memo_.emplace(memo_.size(), top()); break;
            case 'h': recall(read<std::uint8_t>()); break;
            case 'j': recall(read<std::uint32_t>()); break;
            default: return false;
        }
        // clang-format on
        require(stack_.size() + marks_.size() + memo_.size() < mostValues);
        return true;
    }

    static void require(bool condition) {
        if (!condition) {
            throw InputError(translated("its pickle is damaged or cut short"));
        }
    }

    std::string_view take(std::uint64_t count) {
        require(count <= bytes_.size());
        return std::exchange(bytes_, bytes_.substr(count)).substr(0, count);
    }

    template <typename Number>
    Number read() {
        Number number = 0;
        const std::string_view bytes = take(sizeof number);
        std::memcpy(&number, bytes.data(), bytes.size());
        return number;
    }

    std::string line() {
        std::string text(take(bytes_.find('\n')));
        take(1);
        return text;
    }

    // These two copy, so they are bounded, or a small file could repeat a large value until memory ran out.
    [[nodiscard]] std::string shortText(Id id) const { return values_[id].text.substr(0, 100); }
    [[nodiscard]] std::vector<Id> fewItems(Id id) const {
        return values_[id].items.size() <= 8 ? values_[id].items : std::vector<Id>();
    }

    bool push(Pickle::Value value) {
        require(values_.size() < mostValues);
        stack_.push_back(values_.size());
        values_.push_back(std::move(value));
        return true;
    }

    bool skip(std::uint64_t count) {
        take(count);
        return push({});
    }

    bool append(const std::vector<Id>& ids, std::vector<Id> Pickle::Value::* list) {
        auto& target = values_[top()].*list;
        target.insert(target.end(), ids.begin(), ids.end());
        return true;
    }

    void recall(size_t key) {
        require(memo_.contains(key));
        stack_.push_back(memo_[key]);
    }

    [[nodiscard]] Id top() const {
        require(!stack_.empty());
        return stack_.back();
    }

    Id pop() { return pop(1).front(); }

    std::vector<Id> pop(size_t count) {
        require(count <= stack_.size());
        std::vector ids(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
        stack_.resize(stack_.size() - count);
        return ids;
    }

    std::vector<Id> popToMark() {
        require(!marks_.empty());
        const size_t mark = marks_.back();
        marks_.pop_back();
        return pop(stack_.size() - mark);
    }

    std::string_view& bytes_;
    std::vector<Pickle::Value>& values_;
    std::vector<Id> stack_;
    std::vector<size_t> marks_;
    std::map<size_t, Id> memo_;
};

}  // namespace

Pickle::Pickle(std::string_view& bytes) : root_(Machine(bytes, values_).run()) {}

}  // namespace cathlens
