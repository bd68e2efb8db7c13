#pragma once

#include "analysis/Findings.h"
#include "imaging/Study.h"

namespace cathlens {

/// Keeps each study's findings while a cohort is analysed, so that a command that was killed can carry on. It holds no
/// names, paths or pixels. It is only a saving: where it cannot be written, nothing is kept.
class Journal {
public:
    /// `command` is whatever tells this analysis from others. Journals left for a week are deleted.
    Journal(const std::filesystem::path& journals, const std::string& command);

    /// `inputs` is the study's `inputsOf`. Absent too if one of its files has changed.
    [[nodiscard]] std::optional<Findings> find(const Study& study, const std::string& inputs) const;
    void add(const Study& study, const std::string& inputs, const Findings& findings) const;
    void erase() const;

private:
    [[nodiscard]] std::filesystem::path fileOf(const Study& study, std::string inputs) const;

    std::filesystem::path folder_;
};

}  // namespace cathlens
