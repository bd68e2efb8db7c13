#include "common/Translator.h"

#include <QLibraryInfo>
#include <QTranslator>

#include "language/Translation.h"

namespace cathlens {
namespace {

class GettextTranslator : public QTranslator {
public:
    using QTranslator::QTranslator;

    [[nodiscard]] bool isEmpty() const override { return false; }

    /// Only for CathLens's own: "Left" is not the same word for an artery as for one of Qt's keys.
    QString translate(const char* context, const char* text, const char* /*disambiguation*/,
                      int /*count*/) const override {
        const std::string_view owner(context);
        return owner.starts_with("cathlens::") || owner == "QObject" ? translated(text) : QString();
    }
};

}  // namespace

void installTranslator(QCoreApplication& application) {
    useTranslations();
    const bool hasCatalogue = *dgettext(textDomain, "") != '\0';
    if (!hasCatalogue) {
        return;
    }
    QCoreApplication::installTranslator(new GettextTranslator(&application));
    auto* ofQt = new QTranslator(&application);
    if (ofQt->load(QLocale(), "qtbase", "_", QLibraryInfo::path(QLibraryInfo::TranslationsPath))) {
        QCoreApplication::installTranslator(ofQt);
    }
}

}  // namespace cathlens
