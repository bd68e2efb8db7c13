#include "clinical/Worksheet.h"

#include <algorithm>

namespace cathlens {

bool asksAboutForks(const Lesion& lesion) {
    return !lesion.occlusion || lesion.occlusion->sideBranch == SideBranch::large ||
           lesion.occlusion->sideBranch == SideBranch::both;
}

bool asksAboutOstium(const Lesion& lesion) {
    using enum Segment;
    return std::ranges::any_of(lesion.segments, [](Segment s) { return s == s1 || s == s5 || s == s6 || s == s11; });
}

bool asksAboutLength(const Lesion& lesion) {
    return !lesion.occlusion;
}

}  // namespace cathlens
