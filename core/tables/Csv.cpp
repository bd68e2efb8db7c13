#include "tables/Csv.h"

#include <QStringDecoder>
#include <algorithm>
#include <format>
#include <map>

#include "errors/InputError.h"
#include "files/Files.h"

namespace cathlens {
namespace {

struct Split {
    std::vector<TableRow> rows;
    std::optional<int> lineOfUnclosedQuote;
};

void addRow(std::vector<TableRow>& rows, TableRow row) {
    while (!row.cells.isEmpty() && row.cells.back().isEmpty()) {
        row.cells.removeLast();
    }
    if (!row.cells.isEmpty()) {
        rows.push_back(std::move(row));
    }
}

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

/// The commonest number of cells among rows that have several, and how many rows have several.
std::pair<qsizetype, size_t> shapeOf(const std::vector<TableRow>& rows) {
    std::map<qsizetype, size_t> widths;
    size_t divided = 0;
    for (const TableRow& row : rows) {
        if (row.cells.size() > 1) {
            ++widths[row.cells.size()];
            ++divided;
        }
    }
    const auto commonest = std::ranges::max_element(widths, {}, [](const auto& entry) { return entry.second; });
    return {widths.empty() ? 0 : commonest->first, divided};
}

QString readText(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, 64);
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(u'\0')) {
        throw InputError(file, "is not UTF-8 text; save it as \"CSV UTF-8\"");
    }
    // Normalised, so that one name is one name however its accents or widths were typed.
    return text.normalized(QString::NormalizationForm_KC).replace("\r\n", "\n").replace(u'\r', u'\n') + u'\n';
}

}  // namespace

Table readCsv(const std::filesystem::path& file) {
    const QString text = readText(file);
    // The comma wins only by dividing more rows, since it is also a decimal mark and part of names.
    Split best;
    for (const QChar separator : {u'\t', u';', u'|', u','}) {
        if (Split tried = split(text, separator); shapeOf(tried.rows).second > shapeOf(best.rows).second) {
            best = std::move(tried);
        }
    }
    if (best.lineOfUnclosedQuote) {
        throw InputError(file, std::format("the quotation mark on line {} is never closed", *best.lineOfUnclosedQuote));
    }
    const qsizetype width = shapeOf(best.rows).first;
    const auto header = std::ranges::find_if(best.rows, [&](const TableRow& row) { return row.cells.size() >= width; });
    if (header == best.rows.end()) {
        throw InputError(file, "holds no table with columns separated by commas, semicolons or tabs");
    }
    return {header->cells, {std::next(header), best.rows.end()}};
}

std::string csvText(const std::string& text) {
    const bool looksLikeFormula = text.find_first_of("=+-@\t\r") == 0;
    return std::format("\"{}{}\"", looksLikeFormula ? "'" : "",
                       QString::fromStdString(text).replace("\"", "\"\"").toStdString());
}

}  // namespace cathlens
