#pragma once

#include <QHash>
#include <QString>
#include <filesystem>

#include "clinical/Segment.h"

namespace cathlens {

struct RunLabel {
    std::filesystem::path file;
    int line = 0;
    /// Absent for a run that is not to be used.
    std::optional<Side> side;
    /// From 0.
    std::optional<int> keyFrame;
    /// Of the run that a model looked at, so that its answer is never taken for another file of the same name.
    std::string digest;
};

/// A runs.csv: which artery each file shows, and its key frame. Its paths start from the cohort's folder.
class RunTable {
public:
    /// Empty when there is no such table. Throws InputError naming the line at fault.
    RunTable(const std::filesystem::path& table, std::filesystem::path folder);

    [[nodiscard]] const RunLabel* find(const std::filesystem::path& file) const;
    [[nodiscard]] const QHash<QString, RunLabel>& labels() const { return labels_; }

    void add(RunLabel label);
    void save(const std::filesystem::path& table) const;

private:
    [[nodiscard]] QString keyOf(const std::filesystem::path& file) const;

    std::filesystem::path folder_;
    QHash<QString, RunLabel> labels_;
};

}  // namespace cathlens
