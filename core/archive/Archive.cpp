#include "archive/Archive.h"

#include "archive/Backup.h"
#include "archive/Schema.h"
#include "language/Translation.h"

namespace cathlens {

Archive::Archive(ArchivePlace place) : Database(std::move(place)) {
    const auto checkedVersion = [this] {
        const int version = schemaOf(*this);
        if (version > currentSchema) {
            fail(translated("a newer CathLens wrote it; update this one"));
        }
        return version;
    };
    const int found = checkedVersion();
    if (found == currentSchema) {
        return;
    }
    if (found > 0) {
        backUp(*this, automaticBackupFile(*this, "upgrade"));
    }
    transaction([&] {
        // Another window may have done it meanwhile.
        if (checkedVersion() < currentSchema) {
            upgrade(*this, currentSchema);
        }
    });
}

QString idList(std::span<const StudyId> studies) {
    QStringList numbers{"-1"};
    std::ranges::transform(studies, std::back_inserter(numbers), [](StudyId id) { return QString::number(id); });
    return numbers.join(',');
}

QVariant halvesOf(std::optional<Points> points) {
    return points ? QVariant(points->halves()) : QVariant();
}

std::optional<Points> pointsIn(const QVariant& halves) {
    return halves.isNull() ? std::nullopt : std::optional(Points::fromHalves(halves.toInt()));
}

}  // namespace cathlens
