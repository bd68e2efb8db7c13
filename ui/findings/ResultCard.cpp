#include "findings/ResultCard.h"

#include "common/Theme.h"

namespace cathlens {
namespace {

QString joined(const std::vector<std::string>& sentences) {
    QStringList lines;
    std::ranges::transform(sentences, std::back_inserter(lines), QString::fromStdString);
    return lines.join('\n');
}

}  // namespace

ResultCard::ResultCard(const QString& objectName, const QString& heading)
    : extrasLayout_(newLayout<QVBoxLayout>(extras_, 0, smallGap)) {
    setObjectName(objectName);
    setProperty("role", "card");
    auto* layout = newLayout<QVBoxLayout>(this, largeGap, smallGap);
    layout->addWidget(newLabel("heading", heading));
    for (QWidget* part : std::initializer_list<QWidget*>{headline_, detail_, warnings_, extras_, notes_}) {
        layout->addWidget(part);
    }
}

void ResultCard::presentWording(const Wording& wording) {
    showText(*headline_, QString::fromStdString(wording.headline));
    showText(*detail_, QString::fromStdString(wording.detail));
    showText(*warnings_, joined(wording.warnings));
    showText(*notes_, joined(wording.notes));
    extras_->setHidden(wording.headline.empty() || extrasLayout_->count() == 0);
}

}  // namespace cathlens
