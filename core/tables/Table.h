#pragma once

#include <QStringList>
#include <filesystem>
#include <optional>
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

/// Reads CSV, or the first sheet of an .xlsx file that holds a table. Passes over empty rows and titles above the
/// header. Throws InputError.
Table readTable(const std::filesystem::path& file);

/// Without the empty cells at its end, and not at all if it has no others.
void addRow(std::vector<TableRow>& rows, TableRow row);

}  // namespace cathlens
