#include "exchange/Courier.h"

#include <sys/prctl.h>

#include <QDeadlineTimer>
#include <QProcess>
#include <csignal>

#include "errors/InputError.h"
#include "exchange/ErrandJson.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

using std::chrono::seconds;

constexpr seconds patienceWithFiles(120);

/// A last resort, since the helper has time-outs of its own and gives better reasons.
seconds patienceWith(const PacsNode& node) {
    requireUsable(node);
    return seconds(2 * node.timeoutSeconds + 5);
}

/// Ends the process however the errand ends.
class HelperProcess : public QProcess {
public:
    explicit HelperProcess(const std::filesystem::path& program) {
        // DCMTK prints what it is reading, and logs must hold no patient details.
        setStandardErrorFile(nullDevice());
        setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
        start(QString::fromStdString(program), {});
        if (!waitForStarted()) {
            throw InputError(program, translated("cannot be started; install CathLens again"));
        }
    }
    ~HelperProcess() override {
        kill();
        waitForFinished();
    }
};

}  // namespace

struct Courier::Dispatch {
    const char* kind;
    nlohmann::json errand;
    QString activity;
    seconds patience = patienceWithFiles;
};

nlohmann::json Courier::send(const Dispatch& dispatch, const Progress& progress) const {
    const std::string activity = dispatch.activity.toStdString();
    progress.report({activity});
    HelperProcess helper(helperProgram_);
    std::string request;
    nlohmann::json::to_cbor({{"kind", dispatch.kind}, {"errand", dispatch.errand}}, request);
    helper.write(request.data(), std::ssize(request));
    helper.closeWriteChannel();

    for (QDeadlineTimer silence(dispatch.patience); !silence.hasExpired();) {
        progress.throwIfCancelled();
        if (!helper.canReadLine()) {
            if (helper.state() == QProcess::NotRunning) {
                throw InputError(translated("The DICOM helper stopped, perhaps on damaged data."));
            }
            helper.waitForReadyRead(20);
            continue;
        }
        const auto message = nlohmann::json::parse(helper.readLine().toStdString());
        if (message.contains("failure")) {
            throw InputError(message["failure"].get<std::string>());
        }
        if (message.contains("answer")) {
            return message["answer"];
        }
        progress.report({activity, message.at("done"), message.at("total")});
        silence.setRemainingTime(dispatch.patience);
    }
    throw InputError(translated("Nothing happened for {} seconds.", dispatch.patience.count()));
}

void Courier::run(const EchoErrand& errand, const Progress& progress) const {
    send({"echo", errand, QObject::tr("Testing"), patienceWith(errand.node)}, progress);
}

PacsMatches Courier::run(const FindErrand& errand, const Progress& progress) const {
    return send({"find", errand, QObject::tr("Searching"), patienceWith(errand.node)}, progress);
}

void Courier::run(const RetrieveErrand& errand, const Progress& progress) const {
    send({"retrieve", errand, QObject::tr("Retrieving"), patienceWith(errand.node)}, progress);
}

int Courier::run(const StoreErrand& errand, const Progress& progress) const {
    return send({"store", errand, QObject::tr("Sending"), patienceWith(errand.node)}, progress);
}

void Courier::run(const DeidentifyErrand& errand, const Progress& progress) const {
    send({"deidentify", errand, QObject::tr("Anonymising")}, progress);
}

std::vector<std::string> Courier::run(const ResultsErrand& errand, const Progress& progress) const {
    std::vector<std::string> files = send({"results", errand, QObject::tr("Writing the report")}, progress);
    std::ranges::for_each(files, [&](std::string& name) { name = errand.folder + '/' + name; });
    return files;
}

}  // namespace cathlens
