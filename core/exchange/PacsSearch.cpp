#include "exchange/PacsSearch.h"

#include <QDate>
#include <QRegularExpression>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

/// DICOM has no way to escape its wildcards, or the backslash that makes a list.
std::string literal(const QString& text, int longest) {
    refuseIf(text.contains(QRegularExpression(R"([*?\\])")),
             translated("An ID or an accession number is matched whole, and cannot hold *, ? or a backslash."));
    refuseIf(text.size() > longest, translated("An ID has at most 64 characters, and an accession number 16."));
    return text.toStdString();
}

std::string namePattern(const QString& name) {
    refuseIf(name.contains('\\') || name.size() > 60,
             translated("A name has at most 60 characters, and no backslash."));
    const QStringList words = name.split(QRegularExpression(R"([\s,^*]+)"), Qt::SkipEmptyParts);
    return words.isEmpty() ? "" : ((name.startsWith('*') ? "*" : "") + words.join('*') + '*').toStdString();
}

std::string dayIn(const QString& text) {
    const QDate day = QDate::fromString(text, text.contains('-') ? "yyyy-M-d" : "yyyyMMdd");
    refuseIf(!text.isEmpty() && !day.isValid(), translated("Write a date as in 2026-03-31."));
    return day.toString("yyyyMMdd").toStdString();
}

}  // namespace

FindErrand errandFor(const PacsNode& node, const PacsSearch& search) {
    const std::string from = dayIn(search.from.trimmed());
    const std::string until = dayIn(search.until.trimmed());
    refuseIf(!until.empty() && from > until, translated("The first day is after the last."));
    FindErrand errand{node, namePattern(search.name.trimmed()), literal(search.patientId.trimmed(), 64),
                      literal(search.accession.trimmed(), 16), from == until ? from : from + '-' + until};
    refuseIf((errand.patientName + errand.patientId + errand.accession + errand.dates).empty(),
             translated("Give a name, an ID, an accession number or a date."));
    return errand;
}

}  // namespace cathlens
