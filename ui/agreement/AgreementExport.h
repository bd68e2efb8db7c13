#pragma once

#include <filesystem>
#include <memory>

#include "plots/AgreementOverview.h"

namespace cathlens {

struct AgreementExport {
    std::shared_ptr<const ScoreTable> table;
    std::shared_ptr<const AgreementOverview> overview;
    ScoreTable::Selection selection;
    /// Such as "simulated studies". They go into each plot's title.
    std::vector<std::string> qualifiers;
    bool withNames = false;
};

/// Writes the plots as SVG and PNG, and the tables as CSV, into a new folder inside `parent`. Returns that. Blocks.
std::filesystem::path exportAgreement(const AgreementExport& content, const std::filesystem::path& parent);

}  // namespace cathlens
