#include "tables/Table.h"

#include <algorithm>
#include <map>

#include "errors/InputError.h"
#include "files/Files.h"
#include "language/Translation.h"
#include "tables/Csv.h"
#include "tables/Xlsx.h"

namespace cathlens {
namespace {

/// The header is the first row with at least the commonest number of cells.
std::optional<Table> tableIn(const std::vector<TableRow>& rows) {
    std::map<qsizetype, size_t> widths;
    for (const TableRow& row : rows) {
        if (row.cells.size() > 1) {
            ++widths[row.cells.size()];
        }
    }
    if (widths.empty()) {
        return std::nullopt;
    }
    const qsizetype width = std::ranges::max_element(widths, {}, [](const auto& entry) { return entry.second; })->first;
    const auto header = std::ranges::find_if(rows, [&](const TableRow& row) { return row.cells.size() >= width; });
    return Table{header->cells, {std::next(header), rows.end()}};
}

Table parseTable(const std::string& bytes) {
    if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw InputError(
            translated("is an old .xls workbook, or has a password; save it as .xlsx without one, or as CSV"));
    }
    const auto sheets = bytes.starts_with("PK\x03\x04") ? parseXlsx(bytes) : std::vector(1, parseCsv(bytes));
    for (const std::vector<TableRow>& rows : sheets) {
        if (auto table = tableIn(rows)) {
            return *std::move(table);
        }
    }
    throw InputError(translated("holds no table with columns separated by commas, semicolons or tabs"));
}

}  // namespace

Table readTable(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, 64);
    try {
        return parseTable(bytes);
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    }
}

void addRow(std::vector<TableRow>& rows, TableRow row) {
    while (!row.cells.isEmpty() && row.cells.back().isEmpty()) {
        row.cells.removeLast();
    }
    if (!row.cells.isEmpty()) {
        rows.push_back(std::move(row));
    }
}

}  // namespace cathlens
