#pragma once

#include "clinical/Worksheet.h"

namespace cathlens {

struct Difference {
    /// "Lesion in 6, 7: Heavy calcification"
    std::string topic;
    std::string first;
    std::string second;

    bool operator==(const Difference&) const = default;
};

struct Differences {
    /// Those that are narrowed, or diffusely diseased, in only one of the two.
    std::set<Segment> segments;
    std::vector<Difference> answers;
};

/// Lesions are paired by the segments that they share, whatever their order.
Differences differencesBetween(const Worksheet& first, const Worksheet& second);

/// "6, 7, 9a", or "none".
std::string listOf(const std::set<Segment>& segments);

}  // namespace cathlens
