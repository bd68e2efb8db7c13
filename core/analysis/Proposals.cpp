#include "analysis/Proposals.h"

#include "analysis/Drafting.h"
#include "analysis/Wording.h"
#include "clinical/Questions.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

Pin pinAt(const Run& run, int frame, cv::Point2d point) {
    return {run.id, frame, std::clamp<double>(point.x, 0, run.columns), std::clamp<double>(point.y, 0, run.rows)};
}

void beginFrom(const Draft& draft, Assessment& assessment) {
    Worksheet& worksheet = assessment.worksheet;
    if (!assessment.hasDominance && worksheet.lesions.empty() && worksheet.diffuse.empty()) {
        worksheet.dominance = draft.dominance;
    }
    assessment.kind = Assessment::Kind::worksheet;
    assessment.draftPack = draft.source.pack;
}

}  // namespace

std::vector<Proposal> proposalsOf(const Draft& draft, const Study& study) {
    std::vector<Proposal> proposals;
    for (const auto& scored : draft.lesions) {
        const auto& [run, frame, seen] = scored.lesion.clearest;
        const Pin pin = pinAt(study.runs.at(run), frame, seen.position + cv::Point2f(0.5F, 0.5F));
        proposals.push_back({titleOf(scored), detailOf(scored), worksheetLesionOf(scored.lesion), pin, run,
                             seen.contour, scored.points.has_value()});
    }
    for (const EarlyEnd& end : draft.possibleOcclusions) {
        // Nothing is known of its age, which SYNTAX scores as an old one.
        const Lesion lesion{.segments = {end.segment},
                            .occlusion = Occlusion{.startsIn = end.segment, .oldOrUnknownAge = true}};
        const Pin pin = pinAt(study.runs.at(end.run), end.frame, end.position);
        proposals.push_back({titleOf(end), detailOf(end), lesion, pin, end.run, std::nullopt});
    }
    std::ranges::stable_partition(proposals, [](const Proposal& each) { return each.isScored || !each.contour; });
    return proposals;
}

std::optional<size_t> counterpartOf(const Proposal& proposal, std::span<const Proposal> all,
                                    const Assessment& assessment) {
    const std::vector<Lesion>& lesions = assessment.worksheet.lesions;
    auto found = std::ranges::find(lesions, proposal.pin, &Lesion::pin);
    if (found == lesions.end()) {
        // Two lesions can lie in one segment, so accepting one must not settle the other.
        found = std::ranges::find_if(lesions, [&](const Lesion& lesion) {
            return std::ranges::find(all, lesion.pin, &Proposal::pin) == all.end() &&
                   (lesion.occlusion || !proposal.lesion.occlusion) &&
                   std::ranges::find_first_of(lesion.segments, proposal.lesion.segments) != lesion.segments.end();
        });
    }
    return found == lesions.end() ? std::nullopt : std::optional(static_cast<size_t>(found - lesions.begin()));
}

bool isRejected(const Proposal& proposal, const Assessment& assessment) {
    return std::ranges::find(assessment.rejected, proposal.pin) != assessment.rejected.end();
}

void accept(const Proposal& proposal, const Draft& draft, Assessment& assessment) {
    beginFrom(draft, assessment);
    Worksheet& worksheet = assessment.worksheet;
    if (std::ranges::find(worksheet.lesions, proposal.pin, &Lesion::pin) == worksheet.lesions.end()) {
        worksheet.lesions.emplace_back(proposal.lesion).pin = proposal.pin;
    }
    worksheet = tidied(worksheet);
    std::erase(assessment.rejected, proposal.pin);
}

Measurement measurementOf(const Proposal& proposal) {
    Measurement measurement{.kind = Measurement::Kind::vessel, .frame = proposal.pin.frame};
    if (proposal.contour) {
        measurement.setContour(*proposal.contour);
    }
    return measurement;
}

void acceptScored(std::span<const Proposal> proposals, const Draft& draft, Assessment& assessment) {
    beginFrom(draft, assessment);
    for (const Proposal& proposal : proposals) {
        if (proposal.isScored && !isRejected(proposal, assessment)) {
            accept(proposal, draft, assessment);
        }
    }
}

void reject(const Proposal& proposal, const Draft& draft, Assessment& assessment) {
    std::erase_if(assessment.worksheet.lesions, [&](const Lesion& lesion) { return lesion.pin == proposal.pin; });
    if (!isRejected(proposal, assessment)) {
        assessment.rejected.push_back(proposal.pin);
    }
    assessment.draftPack = draft.source.pack;
}

std::vector<std::string> disagreementsWith(const Assessment& reading, const Findings& findings, const Study& study) {
    std::vector<std::string> sentences;
    if (const auto* draft = std::get_if<Draft>(&findings.draft); draft && reading.kind == Assessment::Kind::worksheet) {
        for (const auto proposals = proposalsOf(*draft, study); const Proposal& proposal : proposals) {
            if (proposal.isScored && !counterpartOf(proposal, proposals, reading)) {
                sentences.push_back(translated("The signed worksheet lacks a drafted lesion{}: {}.",
                                               isRejected(proposal, reading) ? translated(", which was rejected") : "",
                                               proposal.title));
            }
        }
    }
    const auto* regression = std::get_if<Regression>(&findings.regression);
    const auto predicted = regression ? regression->scores.total() : std::nullopt;
    if (const auto read = scoresOf(reading).total; read && predicted && bandOf(*read) != bandOf(*predicted)) {
        sentences.push_back(translated("The signed score, {}, is {}, but {} predicts {}, which is {}.", read->text(),
                                       translated(nameOf(bandOf(*read))), regression->source.pack, predicted->text(),
                                       translated(nameOf(bandOf(*predicted)))));
    }
    return sentences;
}

}  // namespace cathlens
