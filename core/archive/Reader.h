#pragma once

#include <QString>

#include "tables/Names.h"

namespace cathlens {

/// A consensus is signed as the reference.
enum class Round : std::uint8_t { reference, first, second };

/// Who is at the screen.
struct Reader {
    /// Empty until they say.
    QString name;
    /// Such as "user@machine". It stands for whoever has given no name.
    QString account;
    bool blind = false;
    Round round = Round::first;

    /// No name has a space in front.
    [[nodiscard]] QString accountKey() const { return ' ' + account; }
    [[nodiscard]] QString key() const { return name.isEmpty() ? accountKey() : readerKey(name); }
    /// That of the history which their next signature joins.
    [[nodiscard]] QString historyKey() const { return round == Round::reference ? QString("") : key(); }

    bool operator==(const Reader&) const = default;
};

}  // namespace cathlens
