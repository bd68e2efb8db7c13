#include "clinical/Questions.h"

#include <algorithm>
#include <array>

#include "clinical/SyntaxScore.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

using Choices = std::vector<std::string>;

constexpr const char* unanswered = translatable("Unsure");
constexpr const char* nothing = translatable("None");
constexpr std::array sideBranches{translatable("None"), translatable("Under 1.5 mm"), translatable("1.5 mm or more"),
                                  translatable("Both sizes")};

bool always(const Lesion& /*lesion*/) {
    return true;
}

Question yesOrNo(std::string_view key, std::string_view title, std::string_view definition, bool Lesion::* finding,
                 bool (*isAsked)(const Lesion&) = always) {
    return {key,
            title,
            definition,
            [=](const Lesion& lesion, Dominance) { return isAsked(lesion) ? Choices{no, yes} : Choices{}; },
            [=](const Lesion& lesion) { return lesion.*finding ? yes : no; },
            [=](Lesion& lesion, const std::string& answer) { lesion.*finding = answer == yes; }};
}

/// Asked only of an occlusion.
Question ofOcclusion(std::string_view key, std::string_view title, std::string_view definition, auto choices,
                     auto answerOf, auto answer) {
    return {key,
            title,
            definition,
            [=](const Lesion& lesion, Dominance dominance) {
                return lesion.occlusion ? choices(lesion, *lesion.occlusion, dominance) : Choices{};
            },
            [=](const Lesion& lesion) { return lesion.occlusion ? std::string(answerOf(*lesion.occlusion)) : ""; },
            [=](Lesion& lesion, const std::string& given) {
                if (lesion.occlusion) {
                    answer(*lesion.occlusion, given);
                }
            }};
}

Question yesOrNo(std::string_view key, std::string_view title, std::string_view definition, bool Occlusion::* finding) {
    return ofOcclusion(
        key, title, definition, [](auto&&...) { return Choices{no, yes}; },
        [=](const Occlusion& occlusion) { return occlusion.*finding ? yes : no; },
        [=](Occlusion& occlusion, const std::string& answer) { occlusion.*finding = answer == yes; });
}

Question occlusion() {
    return {"occlusion",
            translated("Total occlusion"),
            translated("No contrast passes through it: TIMI flow 0."),
            [](auto&&...) { return Choices{no, yes}; },
            [](const Lesion& lesion) { return lesion.occlusion ? yes : no; },
            [](Lesion& lesion, const std::string& answer) {
                if (answer == no || lesion.segments.empty()) {
                    lesion.occlusion.reset();
                } else if (!lesion.occlusion) {
                    lesion.occlusion = {.startsIn = *lesion.segments.begin()};
                }
            }};
}

Question start() {
    return ofOcclusion(
        "starts_in", translated("It starts in segment"), translated("That segment's weight counts five times."),
        [](const Lesion& lesion, auto&&...) { return numbersOf(lesion.segments); },
        [](const Occlusion& occlusion) { return numberOf(occlusion.startsIn); },
        [](Occlusion& occlusion, const std::string& answer) {
            occlusion.startsIn = segmentNumbered(answer).value_or(occlusion.startsIn);
        });
}

Choices segmentsBeyond(const Lesion& /*lesion*/, const Occlusion& occlusion, Dominance dominance) {
    if (!asksAboutFilling(occlusion, dominance)) {
        return {};
    }
    using enum Segment;
    Choices choices{unanswered};
    // The calculator offers no side branch.
    for (const Segment segment : {s1, s2, s3, s4, s16, s5, s6, s7, s8, s11, s13, s14, s15}) {
        if (weightOf(segment, dominance) &&
            (segment == occlusion.startsIn || isUpstreamOf(occlusion.startsIn, segment))) {
            choices.emplace_back(numberOf(segment));
        }
    }
    choices.emplace_back(nothing);
    return choices;
}

Question filling() {
    return ofOcclusion(
        "first_filling", translated("First segment that fills beyond it"), translated("By flow from either direction."),
        segmentsBeyond,
        [](const Occlusion& occlusion) {
            const std::string_view otherwise = occlusion.nothingFills ? nothing : unanswered;
            return occlusion.firstFilling ? numberOf(*occlusion.firstFilling) : otherwise;
        },
        [](Occlusion& occlusion, const std::string& answer) {
            occlusion.firstFilling = segmentNumbered(answer);
            occlusion.nothingFills = answer == nothing;
        });
}

Question sideBranch() {
    return ofOcclusion(
        "side_branch", translated("Side branch at its start"),
        translated("Any size scores. From 1.5 mm, it can also make a fork."),
        [](auto&&...) { return Choices(sideBranches.begin(), sideBranches.end()); },
        [](const Occlusion& occlusion) { return sideBranches.at(static_cast<size_t>(occlusion.sideBranch)); },
        [](Occlusion& occlusion, const std::string& answer) {
            occlusion.sideBranch =
                static_cast<SideBranch>(std::ranges::find(sideBranches, answer) - sideBranches.begin());
        });
}

Question trifurcation() {
    return {"trifurcation",
            translated("Trifurcation: diseased limbs"),
            translated("Three branches of 1.5 mm or more leave one vessel."),
            [](const Lesion& lesion, Dominance) {
                return asksAboutForks(lesion) ? Choices{no, "1", "2", "3", "4"} : Choices{};
            },
            [](const Lesion& lesion) { return lesion.trifurcation ? std::to_string(*lesion.trifurcation) : no; },
            [](Lesion& lesion, const std::string& answer) {
                lesion.trifurcation = answer == no ? std::nullopt : std::optional(std::stoi(answer));
            }};
}

Question bifurcation() {
    return {"medina",
            translated("Bifurcation: Medina class"),
            translated("Narrowed by 50% or more before the fork, after it, and in a branch of 1.5 mm or more."),
            [](const Lesion& lesion, Dominance) {
                return asksAboutForks(lesion) && !lesion.trifurcation
                           ? Choices{no, "100", "010", "110", "001", "101", "011", "111"}
                           : Choices{};
            },
            [](const Lesion& lesion) { return lesion.bifurcation ? lesion.bifurcation->text("") : no; },
            [](Lesion& lesion, const std::string& answer) {
                lesion.bifurcation.reset();
                if (answer != no) {
                    lesion.bifurcation = {answer.at(0) == '1', answer.at(1) == '1', answer.at(2) == '1'};
                }
            }};
}

/// Answers the questions again in order, so that each sees only what was asked before it.
Lesion withAskedAnswers(const Lesion& lesion, Dominance dominance) {
    Lesion asked{.segments = lesion.segments, .pin = lesion.pin};
    for (const Question& question : lesionQuestions()) {
        if (std::ranges::count(question.choices(asked, dominance), question.answerOf(lesion)) > 0) {
            question.answer(asked, question.answerOf(lesion));
        }
    }
    return asked;
}

}  // namespace

const std::vector<Question>& lesionQuestions() {
    static const std::vector<Question> questions{
        occlusion(),
        start(),
        yesOrNo("old_or_unknown_age", translated("Older than 3 months, or age unknown"),
                translated("By the history or an earlier angiogram."), &Occlusion::oldOrUnknownAge),
        yesOrNo("blunt_stump", translated("Blunt stump"), translated("The vessel ends squarely, without a taper."),
                &Occlusion::bluntStump),
        yesOrNo("bridging", translated("Bridging collaterals"),
                translated("Fine channels run beside it, from one end to the other."), &Occlusion::bridging),
        filling(),
        sideBranch(),
        trifurcation(),
        bifurcation(),
        yesOrNo("angle_under_70", translated("Angle under 70°"),
                translated("Between the branch and the vessel after the fork."), &Lesion::angleUnder70,
                [](const Lesion& lesion) { return lesion.bifurcation.has_value(); }),
        yesOrNo("aorto_ostial", translated("Aorto-ostial"), translated("At the artery's origin from the aorta."),
                &Lesion::aortoOstial, asksAboutOstium),
        yesOrNo("tortuous", translated("Severe tortuosity"),
                translated("Upstream of it: one bend of 90°, or three of 45°."), &Lesion::tortuous),
        yesOrNo("long", translated("Longer than 20 mm"), translated("The stretch that is narrowed by 50% or more."),
                &Lesion::longerThan20mm, asksAboutLength),
        yesOrNo("calcified", translated("Heavy calcification"),
                translated("Around the lumen, lasting, and seen in more than one view."), &Lesion::calcified),
        yesOrNo("thrombus", translated("Thrombus"),
                translated("A filling defect with contrast on three sides, or staining."), &Lesion::thrombus),
        yesOrNo("treated", translated("Treated"), translated("It then leaves the residual score."), &Lesion::treated)};
    return questions;
}

Worksheet tidied(Worksheet worksheet) {
    const auto isAbsent = [&](Segment segment) { return !weightOf(segment, worksheet.dominance); };
    std::erase_if(worksheet.diffuse, isAbsent);
    for (Lesion& lesion : worksheet.lesions) {
        std::erase_if(lesion.segments, isAbsent);
        lesion = withAskedAnswers(lesion, worksheet.dominance);
    }
    std::erase_if(worksheet.lesions, [](const Lesion& lesion) { return lesion.segments.empty(); });
    return worksheet;
}

}  // namespace cathlens
