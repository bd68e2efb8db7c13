#include "session/Witness.h"

#include "archive/Sightings.h"
#include "archive/Studies.h"

namespace cathlens {
namespace {

const char* const key = "reader/unsavedSightings";

}  // namespace

void Witness::note(const Study& study, const Reader& reader) {
    const auto& [uid, patientId, patientName] = study.identity;
    send({sqlText(uid), sqlText(patientId), sqlText(patientName), sqlText(study.date),
          study.simulated ? "simulated" : "", reader.name, reader.account});
}

void Witness::catchUp() {
    for (const QVariantList unsaved = preferences_.value(key, QVariantList()); const QVariant& sighting : unsaved) {
        send(sighting.toStringList());
    }
}

void Witness::send(const QStringList& sighting) {
    const auto settle = [this, sighting](bool isSaved) {
        auto unsaved = preferences_.value(key, QVariantList());
        if (unsaved.removeAll(QVariant(sighting)) > 0 || !isSaved) {
            preferences_.set(key, isSaved ? unsaved : unsaved << QVariant(sighting));
        }
    };
    archive_.run(
        [sighting, settle](Archive& archive) {
            const auto text = [&](int field) { return sighting.value(field).toStdString(); };
            const Study study{.identity = {text(0), text(1), text(2)}, .date = text(3), .simulated = !text(4).empty()};
            noteSeen(archive, {enrol(archive, study)}, {sighting.value(5), sighting.value(6)});
            return std::bind_front(settle, true);
        },
        std::bind_front(settle, false));
}

}  // namespace cathlens
