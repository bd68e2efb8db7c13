#include "clinical/Extent.h"

#include <algorithm>
#include <array>

namespace cathlens {

int diseasedVessels(const Worksheet& worksheet) {
    const auto isDiseased = [&](Segment first, Segment last) {
        return std::ranges::any_of(worksheet.lesions, [&](const Lesion& lesion) {
            return lesion.segments.lower_bound(first) != lesion.segments.upper_bound(last);
        });
    };
    using enum Segment;
    const bool leftMain = isDiseased(s5, s5);
    return static_cast<int>(std::ranges::count(
        std::array{isDiseased(s1, s16c), leftMain || isDiseased(s6, s10a), leftMain || isDiseased(s11, s15)}, true));
}

bool rulesOutMultivessel(Points total, std::optional<int> vessels) {
    // The least that a lesion can score is 1.
    return total.value() < fewestVesselsOfMultivessel || (vessels && *vessels < fewestVesselsOfMultivessel);
}

}  // namespace cathlens
