#pragma once

#include "archive/Archive.h"
#include "archive/Reader.h"

// Who has seen a model's result, or another reader's score, for which study. Nothing undoes that.
namespace cathlens {

/// Stands for every reader.
inline constexpr const char* anybodyKey = " ";

void noteSeen(Archive& archive, const std::vector<StudyId>& studies, const Reader& reader);

/// Also true if somebody who gave no name saw one under the same account, since that may have been them.
bool hasSeen(Archive& archive, StudyId study, const Reader& reader);

}  // namespace cathlens
