#include "pacs/Retrieve.h"

#include <dcmtk/dcmdata/dcdeftag.h>

#include <list>
#include <thread>

#include "dicom/Writing.h"
#include "errors/InputError.h"
#include "language/Translation.h"
#include "pacs/Inbox.h"
#include "pacs/Query.h"

namespace cathlens {
namespace {

constexpr const char* studyGet = UID_GETStudyRootQueryRetrieveInformationModel;
constexpr const char* studyMove = UID_MOVEStudyRootQueryRetrieveInformationModel;

class Retriever {
public:
    Retriever(const RetrieveErrand& errand, StudyContents contents, const Progress& progress)
        : node_(errand.node), contents_(std::move(contents)), inbox_(errand.studyUid, errand.folder, [this, &progress] {
              progress.report({.done = inbox_.taken(), .total = expected()});
          }) {
        putAll(keys_, {{DCM_QueryRetrieveLevel, "STUDY"}, {DCM_StudyInstanceUID, errand.studyUid}});
    }

    void get() {
        std::vector<ProposedContext> contexts = contextsForReceiving(contents_.sopClasses);
        contexts.insert(contexts.begin(), ProposedContext{studyGet});
        const Network network(node_, Network::Role::calls);
        Association pacs(network, contexts);
        Command request(DIMSE_C_GET_RQ, pacs.contextFor(studyGet, translated("C-GET; choose C-MOVE")));
        pacs.address(request.message.msg.CGetRQ, studyGet);
        pacs.send(request, &keys_);
        for (bool isOver = false; !isOver;) {
            if (const Command command = pacs.receive({DIMSE_C_STORE_RQ, DIMSE_C_GET_RSP});
                command.message.CommandField == DIMSE_C_STORE_RQ) {
                inbox_.take(pacs, command);
            } else {
                isOver = isLast(pacs, command.message.msg.CGetRSP);
            }
        }
        finish(pacs);
    }

    void move() {
        const Network network(node_, Network::Role::calls);
        Association pacs(network, {{studyMove}});
        Command request(DIMSE_C_MOVE_RQ, pacs.contextFor(studyMove, translated("C-MOVE; choose C-GET")));
        T_DIMSE_C_MoveRQ& moving = request.message.msg.CMoveRQ;
        pacs.address(moving, studyMove);
        OFStandard::strlcpy(moving.MoveDestination, node_.ownTitle.c_str(), sizeof moving.MoveDestination);

        const Network listener(node_, Network::Role::listens);
        std::list<std::unique_ptr<Association>> callers;
        pacs.send(request, &keys_);
        using Clock = std::chrono::steady_clock;
        bool isOver = false;
        for (auto heard = Clock::now();
             !isOver || (!callers.empty() && Clock::now() - heard < std::chrono::seconds(1));) {
            if (serveOneOf(callers)) {
                heard = Clock::now();
            } else if (!isOver && pacs.hasData()) {
                isOver = isLast(pacs, pacs.receive({DIMSE_C_MOVE_RSP}).message.msg.CMoveRSP);
                heard = Clock::now();
            } else if (ASC_associationWaiting(listener.get(), 0)) {
                callers.push_back(answerCall(listener));
                callers.remove(nullptr);
                heard = Clock::now();
            } else if (Clock::now() - heard > std::chrono::seconds(node_.timeoutSeconds)) {
                pacs.require(DIMSE_NODATAAVAILABLE);
            } else {
                std::this_thread::sleep_for(std::chrono::milliseconds(2));
            }
        }
        finish(pacs);
    }

    /// What follows a failure's cause.
    [[nodiscard]] std::string aftermath() const {
        std::string words;
        if (inbox_.taken() > 0) {
            words = expected() > inbox_.taken()
                        ? translated(" The study is partial: {} of {} files came.", inbox_.taken(), expected())
                        : translated(" The study may be partial; files that came: {}.", inbox_.taken());
        }
        if (status_ && !node_.moves) {
            words += translated(" If this happens again, try C-MOVE, which takes any kind of object.");
        } else if (status_ && inbox_.taken() == 0) {
            words += translated(" Check that it can call {} on port {}.", node_.ownTitle, node_.ownPort);
        }
        return words;
    }

private:
    /// False if none has anything to say. A caller that fails is dropped, and what it owed is then missing.
    bool serveOneOf(std::list<std::unique_ptr<Association>>& callers) {
        const auto caller = std::ranges::find_if(callers, &Association::hasData);
        if (caller == callers.end()) {
            return false;
        }
        std::optional<Command> command;
        try {
            command = (*caller)->receiveOrEnd();
        } catch (const InputError&) {
            command.reset();
        }
        if (command && command->message.CommandField == DIMSE_C_STORE_RQ) {
            inbox_.take(**caller, *command);
        } else if (command && command->message.CommandField == DIMSE_C_ECHO_RQ) {
            DIMSE_sendEchoResponse((*caller)->get(), command->context, &command->message.msg.CEchoRQ, STATUS_Success,
                                   nullptr);
        } else {
            callers.erase(caller);
        }
        return true;
    }

    bool isLast(const Association& pacs, const auto& response) {
        static_assert(O_GET_NUMBEROFREMAININGSUBOPERATIONS == O_MOVE_NUMBEROFREMAININGSUBOPERATIONS);
        const auto count = [&](unsigned flag, int value) { return (response.opts & flag) != 0 ? value : 0; };
        announced_ = std::max(announced_,
                              count(O_GET_NUMBEROFREMAININGSUBOPERATIONS, response.NumberOfRemainingSubOperations) +
                                  count(O_GET_NUMBEROFCOMPLETEDSUBOPERATIONS, response.NumberOfCompletedSubOperations) +
                                  count(O_GET_NUMBEROFFAILEDSUBOPERATIONS, response.NumberOfFailedSubOperations) +
                                  count(O_GET_NUMBEROFWARNINGSUBOPERATIONS, response.NumberOfWarningSubOperations));
        pacs.receiveDataset(response.DataSetType);
        if (!isPending(response.DimseStatus)) {
            status_ = response.DimseStatus;
        }
        return status_.has_value();
    }

    /// 0 if the PACS has not said.
    [[nodiscard]] int expected() const { return announced_ > 0 ? announced_ : contents_.files; }

    void finish(Association& pacs) const {
        pacs.release();
        const bool isShort = inbox_.taken() < std::max(expected(), 1);
        if (inbox_.refused() > 0 && (isShort || expected() == 0)) {
            pacs.fail(translated("sent files that are damaged or of another study, which were refused"));
        }
        pacs.requireSuccess(status_.value_or(STATUS_Success));
        if (isShort) {
            pacs.fail(translated("did not send all of the study"));
        }
    }

    const PacsNode& node_;
    StudyContents contents_;
    DcmDataset keys_;
    /// By the transfer's own responses.
    int announced_ = 0;
    /// The final one.
    std::optional<Uint16> status_;
    Inbox inbox_;
};

}  // namespace

void retrieve(const RetrieveErrand& errand, const Progress& progress) {
    const auto contents = contentsOf(errand.node, errand.studyUid);
    if (!contents) {
        throw InputError(translated("The PACS \"{}\" has no such study.", errand.node.name));
    }
    progress.report({.total = contents->files});
    Retriever retriever(errand, *contents, progress);
    try {
        errand.node.moves ? retriever.move() : retriever.get();
    } catch (const std::exception& error) {
        throw InputError(error.what() + retriever.aftermath());
    }
}

}  // namespace cathlens
