#pragma once

#include <functional>

#include "clinical/Worksheet.h"
#include "language/Translation.h"

// The questions about a lesion, in the calculator's order.
namespace cathlens {

struct Question {
    /// Its key in the worksheet's JSON.
    std::string_view key;
    std::string_view title;
    std::string_view definition;
    /// Empty when it is not asked of that lesion. Otherwise the first is what holds until a reader answers.
    std::function<std::vector<std::string>(const Lesion&, Dominance)> choices;
    std::function<std::string(const Lesion&)> answerOf;
    /// With one of its choices.
    std::function<void(Lesion&, const std::string&)> answer;
};

inline constexpr const char* no = translatable("No");
inline constexpr const char* yes = translatable("Yes");

const std::vector<Question>& lesionQuestions();

/// Without the segments that its dominance lacks, the lesions that are then left with none, and the answers to
/// questions that are not asked.
Worksheet tidied(Worksheet worksheet);

}  // namespace cathlens
