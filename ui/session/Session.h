#pragma once

#include "analysis/Analyser.h"
#include "decoding/StudyFinder.h"
#include "imaging/FrameCache.h"
#include "session/ArchiveLink.h"
#include "session/Preferences.h"
#include "session/PriorStudy.h"

namespace cathlens {

struct SessionSetup {
    std::filesystem::path decoderProgram;
    std::filesystem::path archiveFile;
    std::filesystem::path preferencesFile;
    ModelRequest models;
};

/// What the window shows: the open studies, and everything known about the current one. It never blocks.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(const SessionSetup& setup);

    [[nodiscard]] const FoundStudies& found() const { return found_; }
    /// Empty of runs until something is opened.
    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const Review& review() const { return review_; }
    [[nodiscard]] const Findings& findings() const { return findings_; }
    /// Null until the run has been analysed.
    [[nodiscard]] const RunFindings* findingsOf(size_t run) const;
    [[nodiscard]] const std::vector<Reading>& readings() const { return readings_; }
    /// Absent when idle.
    [[nodiscard]] std::optional<ProgressStep> activity() const;

    /// The user's own comes first.
    [[nodiscard]] const std::vector<std::filesystem::path>& packLibraries() const { return modelRequest_.libraries; }

    FrameCache& frames() { return frames_; }
    Preferences& preferences() { return preferences_; }
    PriorStudy& prior() { return prior_; }
    ArchiveLink& archive() { return archive_; }

    /// The current study stays if nothing in the paths opens.
    void open(const std::vector<std::filesystem::path>& paths);
    /// Opens a few simulated studies, kept in a folder that holds nothing else, and saves their scores.
    void openDemonstration(const std::filesystem::path& folder);
    void showStudy(size_t index);
    /// For when a person says that the open video clips are of one patient.
    void joinClips();
    void analyse();
    void cancel();
    /// After packs were installed, removed or chosen.
    void reloadModels();

    /// Saves the change, and analyses or only votes again.
    void amendReview(const std::function<void(Review&)>& change);
    void saveReading(const QString& reader, Points total, std::optional<int> vessels);

signals:
    void studiesChanged();
    void opened(const std::vector<std::filesystem::path>& paths);
    void demonstrationOpened();
    void studyChanged();
    void reviewChanged();
    void findingsChanged();
    void readingsChanged();
    void readingSaved(const QString& reader);
    void scoresChanged();
    void activityChanged();
    void problem(const QString& message);

private:
    /// After a failure nothing of the review is saved, since it would replace corrections that were never seen.
    enum class Loading : std::uint8_t { pending, done, failed };

    /// The analysis thread alone touches what is inside.
    using SharedAnalyser = std::shared_ptr<std::optional<Analyser>>;

    /// False if it holds no study.
    bool adopt(FoundStudies found);
    void loadFromArchive();
    void showFindings(Findings findings);
    /// On a thread of its own, so that a clinical value need not wait for the regressor.
    void voteAgain();
    void saveModelTotals();
    void saveAnalysis(std::function<void(Archive&, const Study&)> save);
    /// Wraps an archive's reply, so that it is dropped if another study is shown by then.
    ArchiveLink::Reply forThisStudy(int visit, ArchiveLink::Reply reply);

    FoundStudies found_;
    Study study_;
    int visit_ = 0;
    Review review_;
    Loading reviewLoading_ = Loading::done;
    Findings findings_;
    std::vector<Reading> readings_;

    // Each thread is declared after what it uses, so that it stops first.
    std::filesystem::path decoderProgram_;
    Decoder frameDecoder_;
    FrameCache frames_;
    ModelRequest modelRequest_;
    /// The analysis thread alone touches what is inside.
    std::shared_ptr<ModelCache> models_;
    SharedAnalyser analyser_;
    Preferences preferences_;
    ArchiveLink archive_;
    PriorStudy prior_;
    Job opening_;
    Job voting_;
    Job analysis_{Worker::Priority::background};
};

}  // namespace cathlens
