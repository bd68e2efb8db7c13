#include "pacs/Association.h"

#include <dcmtk/dcmnet/dcmlayer.h>
#include <dcmtk/dcmnet/dcmtrans.h>

#include <format>

#include "errors/InputError.h"
#include "language/Translation.h"
#include "pacs/Tls.h"

namespace cathlens {
namespace {

/// The transfer waits meanwhile.
constexpr int secondsForCallerToSpeak = 3;

const char* meaningOf(Uint16 status) {
    if (status == STATUS_MOVE_Refused_MoveDestinationUnknown) {
        return translated("does not know this workstation's address; ask its administrator to add it, or use C-GET");
    }
    if (status == STATUS_N_Refused_NotAuthorized) {
        return translated("does not allow this workstation to do that");
    }
    if ((status & 0xFF00U) == 0xA700) {
        return translated("was out of resources, or could not deliver");
    }
    return status == STATUS_GET_Warning_SubOperationsCompleteOneOrMoreFailures
               ? translated("could not deliver every file")
               : translated("could not carry out the request");
}

/// DCMTK gives a line for each layer, each after its code, and the cause last.
std::string causeOf(const OFCondition& result) {
    const std::string text = result.text();
    const size_t lastLine = text.rfind('\n');
    return lastLine == std::string::npos ? text : text.substr(text.find(' ', lastLine) + 1);
}

std::string reasonForRejection(T_ASC_Parameters* parameters, const PacsNode& node) {
    T_ASC_RejectParameters rejection{ASC_RESULT_REJECTEDPERMANENT, ASC_SOURCE_SERVICEUSER, ASC_REASON_SU_NOREASON};
    ASC_getRejectParameters(parameters, &rejection);
    switch (rejection.reason) {
        case ASC_REASON_SU_CALLEDAETITLENOTRECOGNIZED:
            return translated("says that its AE title is not {}", node.title);
        case ASC_REASON_SU_CALLINGAETITLENOTRECOGNIZED:
            return translated("does not know this workstation, {}; ask its administrator to add it", node.ownTitle);
        default:
            return translated("refused the call; check both AE titles, or try again later");
    }
}

}  // namespace

Network::Network(PacsNode node, Role role) : node_(std::move(node)) {
    dcmSocketSendTimeout.set(node_.timeoutSeconds);
    dcmSocketReceiveTimeout.set(node_.timeoutSeconds);
    dcmDisableGethostbyaddr.set(OFTrue);
    const bool listens = role == Role::listens;
    if (node_.tls) {
        tls_ = newTlsLayer(node_, listens);
    }
    const OFCondition result =
        listens ? ASC_initializeNetwork(NET_ACCEPTOR, node_.ownPort, secondsForCallerToSpeak, &network_)
                : ASC_initializeNetwork(NET_REQUESTOR, 0, node_.timeoutSeconds, &network_);
    if (result.bad()) {
        throw InputError(translated("Port {} cannot be opened for the C-MOVE ({}).", node_.ownPort, causeOf(result)));
    }
    if (tls_) {
        ASC_setTransportLayer(network_, tls_.get(), /*takeoverOwnership=*/0);
    }
}

Network::~Network() {
    ASC_dropNetwork(&network_);
}

Association::Association(const Network& network, const std::vector<ProposedContext>& contexts)
    : Association(network, nullptr) {
    T_ASC_Parameters* parameters = nullptr;
    require(ASC_createAssociationParameters(&parameters, ASC_MAXIMUMPDUSIZE, timeout()));
    ASC_setAPTitles(parameters, node_.ownTitle.c_str(), node_.title.c_str(), nullptr);
    ASC_setPresentationAddresses(parameters, "", std::format("{}:{}", node_.host, node_.port).c_str());
    ASC_setTransportLayerType(parameters, node_.tls);
    for (int id = 1; ProposedContext context : contexts) {
        require(ASC_addPresentationContext(
            parameters, static_cast<T_ASC_PresentationContextID>(id), context.sopClass.c_str(), context.syntaxes.data(),
            static_cast<int>(context.syntaxes.size()), context.isReversed ? ASC_SC_ROLE_SCP : ASC_SC_ROLE_DEFAULT));
        id += 2;
    }
    const OFCondition result =
        ASC_requestAssociation(network.get(), parameters, &association_, nullptr, nullptr, DUL_NOBLOCK, timeout());
    isReleased_ = result.bad();
    if (result == DUL_ASSOCIATIONREJECTED) {
        fail(reasonForRejection(parameters, node_));
    }
    if (result.bad()) {
        const auto doubt = doubtAboutCertificate();
        fail(doubt ? translated("showed a certificate that cannot be trusted ({})", *doubt)
                   : translated("cannot be reached at {}, port {}, {} ({})", node_.host, node_.port,
                                node_.tls ? translated("with TLS") : translated("without TLS"), causeOf(result)));
    }
}

Association::~Association() {
    if (association_ && !isReleased_) {
        // An abort would wait for the peer, which may be what has failed.
        ASC_closeTransportConnection(association_);
    }
    ASC_destroyAssociation(&association_);
}

T_ASC_PresentationContextID Association::contextFor(const char* sopClass, const char* service) const {
    const T_ASC_PresentationContextID context = ASC_findAcceptedPresentationContextID(association_, sopClass);
    if (context == 0) {
        fail(translated("does not offer {}", service));
    }
    return context;
}

void Association::send(Command command, DcmDataset* dataset, std::function<void()> onProgress) const {
    const auto report = [](void* listener, unsigned long /*bytes*/) {
        (*static_cast<decltype(onProgress)*>(listener))();
    };
    require(DIMSE_sendMessageUsingMemoryData(association_, command.context, &command.message, nullptr, dataset,
                                             onProgress ? +report : nullptr, &onProgress));
}

std::optional<Command> Association::receiveOrEnd() const {
    Command command;
    const OFCondition result =
        DIMSE_receiveCommand(association_, DIMSE_NONBLOCKING, timeout(), &command.context, &command.message, nullptr);
    if (result == DUL_PEERREQUESTEDRELEASE) {
        isReleased_ = ASC_acknowledgeRelease(association_).good();
        return std::nullopt;
    }
    require(result);
    return command;
}

Command Association::receive(std::initializer_list<T_DIMSE_Command> expected) const {
    const auto command = receiveOrEnd();
    if (!command || std::ranges::count(expected, command->message.CommandField) == 0) {
        fail(translated("answered out of turn"));
    }
    return *command;
}

std::unique_ptr<DcmDataset> Association::receiveDataset(T_DIMSE_DataSetType announced) const {
    if (announced == DIMSE_DATASET_NULL) {
        return nullptr;
    }
    auto dataset = std::make_unique<DcmDataset>();
    DcmDataset* target = dataset.get();
    T_ASC_PresentationContextID context = 0;
    require(
        DIMSE_receiveDataSetInMemory(association_, DIMSE_NONBLOCKING, timeout(), &context, &target, nullptr, nullptr));
    return dataset;
}

void Association::require(const OFCondition& result) const {
    if (result == DIMSE_NODATAAVAILABLE || result == DUL_READTIMEOUT) {
        fail(translated("was silent for {} seconds", timeout()));
    }
    if (result.bad()) {
        fail(translated("broke off ({}); it may not allow this to {}", causeOf(result), node_.ownTitle));
    }
}

void Association::requireSuccess(Uint16 status) const {
    if (status != STATUS_Success) {
        fail(translated("{} (status {:04X})", meaningOf(status), status));
    }
}

void Association::fail(const std::string& cause) const {
    throw InputError(translated("The PACS \"{}\" {}.", node_.name, cause));
}

}  // namespace cathlens
