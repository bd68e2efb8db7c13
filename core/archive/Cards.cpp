#include "archive/Cards.h"

#include <nlohmann/json.hpp>

#include "archive/Studies.h"
#include "documents/MeetingJson.h"

namespace cathlens {

CaseCard cardOf(Archive& archive, StudyId study) {
    const QVariant text = archive.value("SELECT card FROM cards WHERE study = ?", {study});
    CaseCard card;
    try {
        card = text.isNull() ? CaseCard() : parseCaseCard(nlohmann::json::parse(text.toString().toStdString()));
    } catch (const std::exception& error) {
        archive.fail(QObject::tr("this study's card is damaged (%1)").arg(error.what()));
    }
    card.clinical = reviewOf(archive, study).clinical;
    return card;
}

void enterOnCard(Archive& archive, StudyId study, const CardField& field, const std::string& text) {
    archive.transaction([&] {
        CaseCard card = cardOf(archive, study);
        const Review before{.clinical = card.clinical};
        field.enter(card, text);
        amendReview(archive, study, before, {.clinical = std::exchange(card.clinical, {})});
        archive.run("INSERT INTO cards VALUES (?, ?) ON CONFLICT (study) DO UPDATE SET card = excluded.card",
                    {study, sqlText(toJson(card).dump())});
    });
}

}  // namespace cathlens
