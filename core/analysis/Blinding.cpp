#include "analysis/Blinding.h"

#include "language/Translation.h"

namespace cathlens {

// It names what is kept, so that anything added to the findings is hidden until somebody decides otherwise.
Findings blinded(const Findings& findings) {
    const Unavailable hidden{translated("Hidden until you sign your reading.")};
    Findings kept{.runSources = findings.runSources, .draft = hidden, .regression = hidden, .treatment = hidden};
    for (const RunFindings& run : findings.runs) {
        kept.runs.push_back(
            {.side = run.side, .reasonNotUsed = run.reasonNotUsed, .keyFrame = run.keyFrame, .quality = run.quality});
    }
    return kept;
}

bool holdsResult(const Findings& findings) {
    return std::holds_alternative<Draft>(findings.draft) || std::holds_alternative<Regression>(findings.regression) ||
           std::holds_alternative<TreatmentVote>(findings.treatment);
}

}  // namespace cathlens
