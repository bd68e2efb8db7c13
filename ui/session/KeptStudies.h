#pragma once

#include "analysis/Models.h"
#include "archive/Studies.h"
#include "decoding/StudyFinder.h"

// Between the archive and the studies that it lists.
namespace cathlens {

/// The study from where its files last were. Throws InputError when they are gone.
FoundStudies findAgain(const StudyFiles& kept, Decoder& decoder, const Progress& progress);

struct AnalysedStudy {
    StudyId id = 0;
    Study study;
    Review review;
    PackDigests packs;
    Findings findings;
};

/// Saves the scores and the findings, unless the study has been corrected or deleted meanwhile.
void keep(Archive& archive, const AnalysedStudy& analysed);

}  // namespace cathlens
