#include "clinical/Worksheet.h"

#include <algorithm>
#include <format>

namespace cathlens {

std::string Medina::text(std::string_view separator) const {
    return std::format("{1:d}{0}{2:d}{0}{3:d}", separator, proximal, distal, branch);
}

bool Worksheet::hasLesionIn(Segment segment) const {
    return std::ranges::any_of(lesions, [&](const Lesion& lesion) { return lesion.segments.contains(segment); });
}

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
