#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cathlens {

/// A Python pickle as inert data. Where Python would import a name or call it, this only notes that it was asked to.
class Pickle {
public:
    /// The index of a value.
    using Id = size_t;

    enum class Kind : std::uint8_t { other, integer, text, sequence, dictionary, name, call, persistent };

    struct Value {
        Kind kind = Kind::other;
        std::int64_t number = 0;
        /// For a name, "module.attribute". For a call, what is called.
        std::string text;
        /// A sequence's items, a call's arguments, or a persistent reference's fields.
        std::vector<Id> items;
        /// Keys and values in turn, of a dictionary or of a call that makes one.
        std::vector<Id> entries;
    };

    /// Takes one pickle, of protocol 2 to 5, off the front of `bytes`. Throws InputError.
    explicit Pickle(std::string_view& bytes);

    [[nodiscard]] const std::vector<Value>& values() const { return values_; }
    [[nodiscard]] const Value& root() const { return values_[root_]; }
    [[nodiscard]] const Value& operator[](Id id) const { return values_[id]; }

private:
    std::vector<Value> values_;
    Id root_ = 0;
};

}  // namespace cathlens
