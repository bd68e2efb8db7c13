#pragma once

#include "exchange/PacsNode.h"
#include "session/AgendaCase.h"
#include "session/Job.h"

namespace cathlens {

class Session;

/// Writes and sends reports, one task at a time. Whoever asks for one has seen its scores.
class Reporter : public QObject {
    Q_OBJECT

public:
    explicit Reporter(Session& session);

    Job& job() { return job_; }

    /// Calls `use` with the study that is open in Review, or says why not.
    void withOpenCase(const std::function<void(const Dossier&)>& use);

    /// Says so if it is not.
    bool isReadyFor(const AgendaCase& subject);

    void savePdf(const Dossier& dossier, const std::filesystem::path& file);
    void saveDicom(const Dossier& dossier, const std::filesystem::path& folder);
    /// One that fails does not stop the others.
    void send(const std::vector<Dossier>& dossiers, const PacsNode& node);
    void saveMinutes(const Meeting& meeting, const std::vector<Dossier>& dossiers, const std::filesystem::path& file);
    void saveDecisions(bool simulated, const std::filesystem::path& file);

private:
    /// `work` returns what to tell the user.
    void start(const std::vector<Dossier>& dossiers, const std::function<QString(const Job::Context&)>& work);
    void noteSent(const std::vector<SignedDecision>& decisions);

    Session& session_;
    Job job_;
};

}  // namespace cathlens
