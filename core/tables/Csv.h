#pragma once

#include <QStringList>
#include <filesystem>
#include <vector>

namespace cathlens {

struct TableRow {
    /// In the file, from 1.
    int line = 0;
    /// Trimmed, and without empty cells at the end.
    QStringList cells;
};

struct Table {
    QStringList header;
    std::vector<TableRow> rows;
};

/// Reads cells separated by commas, semicolons, tabs or bars. Passes over empty rows and titles above the header.
/// Throws InputError.
Table readCsv(const std::filesystem::path& file);

/// Quoted, and guarded so that a spreadsheet never takes it for a formula.
std::string csvText(const std::string& text);

}  // namespace cathlens
