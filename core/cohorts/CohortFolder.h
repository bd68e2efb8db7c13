#pragma once

#include "cohorts/CohortRequest.h"
#include "cohorts/RunTable.h"
#include "decoding/StudyFinder.h"

namespace cathlens {

/// A folder of DICOM studies, and what is known of each run: from its table of runs, or else from the models.
class CohortFolder {
public:
    /// Searches it. `request` must outlive it.
    CohortFolder(const CohortRequest& request, const std::filesystem::path& runTable, const Progress& progress);

    [[nodiscard]] const std::vector<Study>& studies() const { return found_.studies; }
    [[nodiscard]] const RunTable& listed() const { return listed_; }

    /// Rows of the table of runs whose files are not there, and files that cannot be read.
    void report(std::vector<std::string>& faults, std::vector<std::string>& notes) const;
    /// The packs that have surveyed runs, if any had to.
    void reportSources(std::vector<std::string>& notes) const;

    /// Absent for a run that would not be used. Throws InputError that names the file.
    std::optional<Side> sideOf(const Study& study, const Run& run);
    /// Absent for a run that the table rules out, or that is no cine run. Throws likewise.
    std::optional<int> keyFrameOf(const Study& study, const Run& run);

private:
    /// As `analyze` would. The answers are remembered.
    RunLabel survey(const Study& study, const Run& run);

    const CohortRequest& request_;
    std::filesystem::path runTable_;
    RunTable listed_;
    RunTable surveyed_;
    Decoder decoder_;
    FoundStudies found_;
    std::optional<RunModels> models_;
    std::optional<RunSources> sources_;
};

/// The one that the request names, or else labels.csv or labels.xlsx in its folder. Throws InputError.
std::filesystem::path labelTableOf(const CohortRequest& request);

}  // namespace cathlens
