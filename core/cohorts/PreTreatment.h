#pragma once

#include <limits>
#include <variant>

#include "imaging/Study.h"
#include "tables/Dates.h"

// Which runs a treatment was decided on. Any later one may show a wire or a stent, which gives the label away.
namespace cathlens {

struct Timing {
    static constexpr size_t allRuns = std::numeric_limits<size_t>::max();

    Moment treated;
    /// Null unless the table gives it.
    QDate angiogram;
    /// How many of the study's runs the table says come before an intervention.
    std::optional<size_t> runsBefore;
};

struct PreTreatment {
    const Study* study = nullptr;
    QDate day;
    /// Its first runs, at least one.
    size_t runsBefore = 0;
};

/// Among the studies that a row names: the latest from an earlier day, at most three months before, or else the first
/// of the day of treatment. Otherwise, why there is none. Refuses a row that is at odds with its files.
std::variant<PreTreatment, std::string> choosePreTreatment(std::vector<const Study*> named, const Timing& timing,
                                                           const TableRow& row);

}  // namespace cathlens
