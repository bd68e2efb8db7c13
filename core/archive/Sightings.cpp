#include "archive/Sightings.h"

#include <span>

namespace cathlens {

void noteSeen(Archive& archive, const std::vector<StudyId>& studies, const Reader& reader) {
    constexpr size_t mostAtOnce = 10'000;
    if (studies.empty()) {
        return;
    }
    archive.transaction([&] {
        for (std::span rest(studies); !rest.empty(); rest = rest.subspan(std::min(rest.size(), mostAtOnce))) {
            // Writers take turns, and this is much quicker on a server than ON CONFLICT.
            archive.run(QString(R"(INSERT INTO sightings SELECT id, CAST(? AS TEXT) FROM studies WHERE id IN (%1)
                                   AND NOT EXISTS (SELECT 1 FROM sightings WHERE study = id AND reader_key = ?))")
                            .arg(idList(rest.first(std::min(rest.size(), mostAtOnce)))),
                        {sqlText(reader.key()), sqlText(reader.key())});
        }
    });
}

bool hasSeen(Archive& archive, StudyId study, const Reader& reader) {
    return !archive
                .value("SELECT 1 FROM sightings WHERE study = ? AND reader_key IN (?, ?, ?)",
                       {study, sqlText(reader.key()), sqlText(reader.accountKey()), anybodyKey})
                .isNull();
}

}  // namespace cathlens
