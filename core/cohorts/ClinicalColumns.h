#pragma once

#include "clinical/ClinicalValues.h"
#include "tables/Table.h"

namespace cathlens {

/// The clinical values in a table as a coordinator keeps it.
class ClinicalColumns {
public:
    /// Throws InputError when two columns mean the same.
    explicit ClinicalColumns(const QStringList& header);

    [[nodiscard]] bool has(ClinicalItem item) const { return columns_.contains(item); }

    /// Blank cells are unknown. Refuses what is not a possible value.
    [[nodiscard]] ClinicalValues in(const TableRow& row) const;

private:
    QStringList header_;
    std::map<ClinicalItem, qsizetype> columns_;
};

/// Absent for a blank cell. Refuses anything but such as yes, Y, 1, no, N or 0.
std::optional<bool> yesOrNoIn(const TableRow& row, qsizetype column, const QString& heading);

}  // namespace cathlens
