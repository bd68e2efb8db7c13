#pragma once

#include <span>

#include "analysis/Findings.h"
#include "clinical/Assessment.h"
#include "imaging/Measurement.h"

// Between a draft and a reader's worksheet.
namespace cathlens {

/// A drafted lesion or a possible occlusion, for a reader to accept or reject.
struct Proposal {
    std::string title;
    std::string detail;
    /// As it would enter the worksheet.
    Lesion lesion;
    /// Where it is clearest. It also tells one proposal from another.
    Pin pin;
    /// The index of the pin's run.
    size_t run = 0;
    /// Absent for a possible occlusion.
    std::optional<VesselContour> contour;
    /// Whether the draft's score counts it.
    bool isScored = false;

    bool operator==(const Proposal&) const = default;
};

/// The scored lesions in the order of the tree, then the possible occlusions, then the rest.
std::vector<Proposal> proposalsOf(const Draft& draft, const Study& study);

/// The index of the worksheet's lesion that came from the proposal, or else of one that the reader put in its segments.
std::optional<size_t> counterpartOf(const Proposal& proposal, std::span<const Proposal> all,
                                    const Assessment& assessment);
bool isRejected(const Proposal& proposal, const Assessment& assessment);

// Both record that the reading drew on that pack's draft.
void accept(const Proposal& proposal, const Draft& draft, Assessment& assessment);
void reject(const Proposal& proposal, const Draft& draft, Assessment& assessment);

/// As if a reader had measured it.
Measurement measurementOf(const Proposal& proposal);

/// All that the draft's score counts and the reader has not rejected.
void acceptScored(std::span<const Proposal> proposals, const Draft& draft, Assessment& assessment);

/// In sentences: the scored lesions that a signed reading lacks, and a regressor's score in another band.
std::vector<std::string> disagreementsWith(const Assessment& reading, const Findings& findings, const Study& study);

}  // namespace cathlens
