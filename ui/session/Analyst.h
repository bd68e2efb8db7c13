#pragma once

#include "archive/Results.h"
#include "session/Job.h"
#include "session/Lookahead.h"

namespace cathlens {

/// Keeps the open study's findings in step with its review, on threads of its own. It knows nothing of blinding.
class Analyst : public QObject {
    Q_OBJECT

public:
    /// `frames` must outlive it.
    Analyst(FrameSource& frames, ModelRequest request, SpeedPolicy speed);

    [[nodiscard]] const Findings& findings() const { return findings_; }
    /// Those that the findings came from.
    [[nodiscard]] const PackDigests& packs() const { return packs_; }
    Job& analysis() { return analysis_; }
    Job& voting() { return voting_; }
    [[nodiscard]] std::optional<ProgressStep> step() const {
        return analysis_.step() ? analysis_.step() : voting_.step();
    }

    /// Forgets the study before. Nothing starts until `begin`.
    void showStudy(const Study& study);
    /// Takes the kept findings if they are of the same inputs, and analyses otherwise.
    void begin(const Review& review, KeptAnalysis kept);
    /// Analyses again, or only votes again.
    void amend(const Review& review);
    void analyse();
    /// After packs were installed, removed or chosen.
    void reloadModels();
    /// Tries the faster precisions on the open study, then analyses those. Any other work stops it.
    void useIdleTime(std::vector<UpcomingStudy> upcoming, std::filesystem::path decoderProgram);

signals:
    void changed();
    /// The findings are complete, and are those of the last review.
    void settled();
    void analysedAhead(const cathlens::AnalysedStudy& analysed);
    void deviceKnown(cathlens::Device device);
    void notice(const QString& message);

private:
    /// The analysis thread alone touches what is inside one.
    struct Workshop;

    /// On the analysis thread, since looking for a GPU takes a while.
    Engine& engineOf(Workshop& workshop);
    void start(bool showsProgress);
    /// `basis` is the review that they were found from.
    void take(Findings findings, const Review& basis);
    void voteAgain();
    void settleIfDone();

    FrameSource& frames_;
    ModelRequest request_;
    SpeedPolicy speed_;
    std::shared_ptr<Workshop> workshop_;
    /// New for each study shown, even the same one again.
    std::shared_ptr<const Study> study_;
    std::optional<Review> review_;
    std::shared_ptr<const KeptAnalysis> kept_;
    Findings findings_;
    PackDigests packs_;
    bool isAnalysed_ = false;
    bool isVoting_ = false;
    bool hasUsedIdleTime_ = false;
    /// Apart, so that a clinical value need not wait for the regressor.
    Job voting_;
    Job analysis_{Worker::Priority::background};
};

}  // namespace cathlens
