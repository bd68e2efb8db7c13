#include "tables/Csv.h"

#include <QStringDecoder>
#include <algorithm>
#include <format>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

struct Split {
    std::vector<TableRow> rows;
    std::optional<int> lineOfUnclosedQuote;
};

/// `text` ends with a line feed.
Split split(const QString& text, QChar separator) {
    Split result;
    int line = 1;
    TableRow row{.line = line};
    QString cell;
    bool quoted = false;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar c = text[at];
        line += c == u'\n' ? 1 : 0;
        if (c == u'"' && quoted && text[at + 1] == u'"') {
            cell += text[++at];
        } else if (c == u'"' && (quoted || QStringView(cell).trimmed().isEmpty())) {
            quoted = !quoted;
        } else if (quoted || (c != separator && c != u'\n')) {
            cell += c;
        } else {
            row.cells << std::exchange(cell, {}).simplified();
            if (c == u'\n') {
                addRow(result.rows, std::exchange(row, {.line = line}));
            }
        }
    }
    if (quoted) {
        result.lineOfUnclosedQuote = row.line;
    }
    return result;
}

std::ptrdiff_t dividedRows(const Split& split) {
    return std::ranges::count_if(split.rows, [](const TableRow& row) { return row.cells.size() > 1; });
}

QString decoded(const std::string& bytes) {
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(u'\0')) {
        throw InputError(translated("is not UTF-8 text; save it as \"CSV UTF-8\""));
    }
    // Normalised, so that one name is one name however its accents or widths were typed.
    return text.normalized(QString::NormalizationForm_KC).replace("\r\n", "\n").replace(u'\r', u'\n') + u'\n';
}

}  // namespace

std::vector<TableRow> parseCsv(const std::string& bytes) {
    const QString text = decoded(bytes);
    // The comma wins only by dividing more rows, since it is also a decimal mark and part of names.
    Split best;
    for (const QChar separator : {u'\t', u';', u'|', u','}) {
        if (Split tried = split(text, separator); dividedRows(tried) > dividedRows(best)) {
            best = std::move(tried);
        }
    }
    if (best.lineOfUnclosedQuote) {
        throw InputError(translated("the quotation mark on line {} is never closed", *best.lineOfUnclosedQuote));
    }
    return std::move(best.rows);
}

std::string csvText(const std::string& text) {
    const bool looksLikeFormula = text.find_first_of("=+-@\t\r") == 0;
    return std::format("\"{}{}\"", looksLikeFormula ? "'" : "",
                       QString::fromStdString(text).replace("\"", "\"\"").toStdString());
}

}  // namespace cathlens
