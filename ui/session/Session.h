#pragma once

#include "decoding/StudyFinder.h"
#include "exchange/Courier.h"
#include "imaging/FrameCache.h"
#include "session/Analyst.h"
#include "session/Desk.h"
#include "session/PriorStudy.h"

namespace cathlens {

class Agenda;
class PacsBook;
class Reporter;

struct SessionSetup {
    std::filesystem::path decoderProgram;
    std::filesystem::path archiveFile;
    std::filesystem::path preferencesFile;
    ModelRequest models;
    /// As SpeedPolicy::trials.
    std::filesystem::path trialsFolder;
    std::filesystem::path dicomProgram;
    std::filesystem::path pacsFile;
    /// For the studies that come from a PACS.
    std::filesystem::path retrievedFolder;
};

/// What the window shows: the open studies, and everything known about the current one. It never blocks.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(const SessionSetup& setup);
    ~Session() override;

    [[nodiscard]] const SessionSetup& setup() const { return setup_; }
    [[nodiscard]] Courier courier() const { return Courier(setup_.dicomProgram); }

    [[nodiscard]] const FoundStudies& found() const { return found_; }
    /// Empty of runs while none is open.
    [[nodiscard]] const Study& study() const { return study_; }
    /// Absent until the archive has answered.
    [[nodiscard]] std::optional<StudyId> studyId() const { return studyId_; }
    [[nodiscard]] const Review& review() const { return review_; }
    /// Only what the reader may see. No widget has any other way to them, which is what keeps a reader blind.
    [[nodiscard]] const Findings& findings() const { return findings_; }
    /// Those that the findings came from.
    [[nodiscard]] const PackDigests& packs() const { return analyst_.packs(); }
    /// Null until the run has been analysed.
    [[nodiscard]] const RunFindings* findingsOf(size_t run) const;
    /// Absent when idle.
    [[nodiscard]] std::optional<ProgressStep> activity() const;
    [[nodiscard]] const ModelRequest& modelRequest() const { return setup_.models; }
    /// The user's own comes first.
    [[nodiscard]] const std::vector<std::filesystem::path>& packLibraries() const { return setup_.models.libraries; }

    FrameCache& frames() { return frames_; }
    Preferences& preferences() { return preferences_; }
    PriorStudy& prior() { return prior_; }
    ArchiveLink& archive() { return archive_; }
    Desk& desk() { return desk_; }
    Agenda& agenda() { return *agenda_; }
    PacsBook& pacs() { return *pacs_; }
    Reporter& reporter() { return *reporter_; }

    /// The current study stays if nothing in the paths opens.
    void open(const std::vector<std::filesystem::path>& paths);
    /// From where its files last were.
    void reopen(StudyId study);
    /// Opens a few simulated studies, kept in a folder that holds nothing else, and saves their scores.
    void openDemonstration(const std::filesystem::path& folder);
    void showStudy(size_t index);
    void close();
    /// For when a person says that the open video clips are of one patient.
    void joinClips();

    void analyse() { analyst_.analyse(); }
    void cancel();
    /// For quitting. No frame can be read afterwards, so nothing waits for a codec that hangs.
    void stopDecoding() { decoding_.request_stop(); }
    void reloadModels() { analyst_.reloadModels(); }
    /// Saves the change, and then shows it and analyses or only votes again.
    void amendReview(const std::function<void(Review&)>& change);
    /// For clinical values that were entered on a card.
    void refreshReview();
    /// For a study that was analysed without being opened. Its scores are not listed.
    void keepForLater(const AnalysedStudy& analysed);
    /// An empty server is this computer's own file. It closes the study, which the other archive need not know.
    void useArchive(const QString& server, const QString& password);

signals:
    void studiesChanged();
    void opened(const std::vector<std::filesystem::path>& paths);
    void demonstrationOpened();
    void studyChanged();
    void reviewChanged();
    void findingsChanged();
    /// Of any study in the archive.
    void scoresChanged();
    void activityChanged();
    void deviceKnown(cathlens::Device device);
    void problem(const QString& message);
    /// Something was done, such as a file written, that the window does not otherwise show.
    void news(const QString& message);

private:
    /// False if it holds no study.
    bool adopt(FoundStudies found);
    void show(Study study);
    void loadFromArchive();
    void publishFindings();
    void keepResults();
    void lookAhead();
    /// Wraps an archive's reply, so that it is dropped if another study is shown by then.
    ArchiveLink::Reply forThisStudy(int visit, ArchiveLink::Reply reply);

    FoundStudies found_;
    Study study_;
    std::optional<StudyId> studyId_;
    int visit_ = 0;
    bool isLoading_ = false;
    Review review_;
    /// With the changes that are still being saved.
    Review latestReview_;
    Findings findings_;

    // Each thread is declared after what it uses, so that it stops first.
    SessionSetup setup_;
    std::stop_source decoding_;
    Decoder frameDecoder_;
    FrameCache frames_;
    Preferences preferences_;
    ArchiveLink archive_;
    Desk desk_;
    PriorStudy prior_;
    Job opening_;
    Analyst analyst_;
    std::unique_ptr<Agenda> agenda_;
    std::unique_ptr<PacsBook> pacs_;
    std::unique_ptr<Reporter> reporter_;
};

}  // namespace cathlens
