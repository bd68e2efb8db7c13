#include "pacs/Inbox.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcostrmf.h>

#include <span>

#include "dicom/Attributes.h"
#include "dicom/ParsedFile.h"
#include "dicom/Uids.h"
#include "errors/InputError.h"
#include "imaging/Limits.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t mostGigabytes = 50;

void acceptStorage(T_ASC_Parameters* parameters) {
    for (int position = 0; position < ASC_countPresentationContexts(parameters); ++position) {
        T_ASC_PresentationContext context{};
        ASC_getPresentationContext(parameters, position, &context);
        const auto proposed = std::span(context.proposedTransferSyntaxes).first(context.transferSyntaxCount);
        // The caller's first choice, unless that would invite it to lose detail.
        const auto chosen = std::ranges::min_element(
            proposed, {}, [](const char* uid) { return DcmXfer(uid).isPixelDataLossyCompressed(); });
        if (chosen == proposed.end()) {
            ASC_refusePresentationContext(parameters, context.presentationContextID, ASC_P_NOREASON);
        } else {
            ASC_acceptPresentationContext(parameters, context.presentationContextID, *chosen);
        }
    }
}

}  // namespace

void Inbox::take(const Association& association, const Command& request) {
    const T_DIMSE_C_StoreRQ& store = request.message.msg.CStoreRQ;
    const TemporaryFile incoming;
    DcmOutputFileStream* opened = nullptr;
    if (DIMSE_createFilestream(incoming.path().c_str(), &store, association.get(), request.context,
                               /*writeMetaheader=*/1, &opened)
            .bad()) {
        throw InputError(translated("The temporary folder cannot be written to."));
    }
    std::unique_ptr<DcmOutputFileStream> stream(opened);
    const auto watch = [](void* self, unsigned long bytes) {
        const auto* inbox = static_cast<const Inbox*>(self);
        if (inbox->bytes_ + bytes > mostGigabytes << 30U || inbox->taken() + inbox->refused_ > mostFilesAtOnce) {
            throw InputError(
                translated("The study is over the limit of {} GB or {} files.", mostGigabytes, mostFilesAtOnce));
        }
        inbox->onProgress_();
    };
    T_ASC_PresentationContextID context = request.context;
    association.require(DIMSE_receiveDataSetInFile(association.get(), DIMSE_NONBLOCKING, association.timeout(),
                                                   &context, stream.get(), watch, this));
    const auto length = static_cast<std::uintmax_t>(stream->tell());
    stream.reset();
    if (fs::file_size(incoming.path()) != length) {
        throw InputError(translated("The temporary folder is full."));
    }
    bytes_ += length;
    const bool isKept = keep(incoming.path());
    refused_ += isKept ? 0 : 1;

    Command answer(DIMSE_C_STORE_RSP, request.context);
    T_DIMSE_C_StoreRSP& response = answer.message.msg.CStoreRSP;
    response = {.MessageIDBeingRespondedTo = store.MessageID,
                .DataSetType = DIMSE_DATASET_NULL,
                .DimseStatus = static_cast<Uint16>(isKept ? STATUS_Success : STATUS_STORE_Error_CannotUnderstand),
                .opts = O_STORE_AFFECTEDSOPCLASSUID | O_STORE_AFFECTEDSOPINSTANCEUID};
    std::ranges::copy(store.AffectedSOPClassUID, response.AffectedSOPClassUID);
    std::ranges::copy(store.AffectedSOPInstanceUID, response.AffectedSOPInstanceUID);
    association.send(answer);
}

bool Inbox::keep(const fs::path& file) {
    std::string instance;
    try {
        const auto header = readDicom(file, DCM_PixelData);
        if (textOf(*header->getDataset(), DCM_StudyInstanceUID) == studyUid_) {
            instance = textOf(*header->getDataset(), DCM_SOPInstanceUID);
        }
    } catch (const InputError&) {
        return false;
    }
    if (instance.empty()) {
        return false;
    }
    // Named by a digest, so that no peer chooses a path, and a second try replaces the first's files.
    const fs::path target = folder_ / (uidFrom(instance) + ".dcm");
    const auto unfinished = fs::path(target) += ".partial";
    fs::copy_file(file, unfinished, fs::copy_options::overwrite_existing);
    fs::rename(unfinished, target);
    instances_.insert(instance);
    return true;
}

std::vector<ProposedContext> contextsForReceiving(const std::vector<std::string>& alsoHeld) {
    std::vector<ProposedContext> contexts;
    for (const char* image :
         {UID_XRayAngiographicImageStorage, UID_EnhancedXAImageStorage, UID_XRayRadiofluoroscopicImageStorage,
          UID_EnhancedXRFImageStorage, UID_SecondaryCaptureImageStorage,
          UID_MultiframeGrayscaleByteSecondaryCaptureImageStorage,
          UID_MultiframeGrayscaleWordSecondaryCaptureImageStorage, UID_MultiframeTrueColorSecondaryCaptureImageStorage,
          UID_UltrasoundImageStorage, UID_UltrasoundMultiframeImageStorage}) {
        contexts.push_back({.sopClass = image, .isReversed = true});
        for (const char* syntax :
             {UID_JPEGProcess14SV1TransferSyntax, UID_JPEGProcess14TransferSyntax, UID_JPEGLSLosslessTransferSyntax,
              UID_JPEG2000LosslessOnlyTransferSyntax, UID_RLELosslessTransferSyntax, UID_JPEGProcess1TransferSyntax,
              UID_JPEGProcess2_4TransferSyntax, UID_JPEG2000TransferSyntax, UID_JPEGLSLossyTransferSyntax}) {
            contexts.push_back({image, {syntax}, true});
        }
    }
    for (const char* other :
         {UID_EncapsulatedPDFStorage, UID_BasicTextSRStorage, UID_EnhancedSRStorage, UID_ComprehensiveSRStorage,
          UID_Comprehensive3DSRStorage, UID_XRayRadiationDoseSRStorage, UID_ProcedureLogStorage,
          UID_KeyObjectSelectionDocumentStorage, UID_GrayscaleSoftcopyPresentationStateStorage,
          UID_XAXRFGrayscaleSoftcopyPresentationStateStorage, UID_TwelveLeadECGWaveformStorage,
          UID_GeneralECGWaveformStorage, UID_HemodynamicWaveformStorage, UID_RawDataStorage,
          UID_XRay3DAngiographicImageStorage, UID_RETIRED_XRayAngiographicBiPlaneImageStorage,
          UID_IntravascularOpticalCoherenceTomographyImageStorageForPresentation}) {
        contexts.push_back({.sopClass = other, .isReversed = true});
    }
    for (const std::string& held : alsoHeld) {
        if (contexts.size() + 1 < Association::mostContexts &&
            std::ranges::count(contexts, held, &ProposedContext::sopClass) == 0) {
            contexts.push_back({.sopClass = held, .isReversed = true});
        }
    }
    return contexts;
}

std::unique_ptr<Association> answerCall(const Network& listener) {
    const PacsNode& node = listener.node();
    T_ASC_Association* received = nullptr;
    const OFCondition result = ASC_receiveAssociation(listener.get(), &received, ASC_MAXIMUMPDUSIZE, nullptr, nullptr,
                                                      node.tls, DUL_NOBLOCK, node.timeoutSeconds);
    auto association = std::make_unique<Association>(listener, received);
    if (result.bad()) {
        return nullptr;
    }
    if (node.ownTitle != received->params->DULparams.calledAPTitle) {
        const T_ASC_RejectParameters rejection{ASC_RESULT_REJECTEDPERMANENT, ASC_SOURCE_SERVICEUSER,
                                               ASC_REASON_SU_CALLEDAETITLENOTRECOGNIZED};
        ASC_rejectAssociation(received, &rejection);
        return nullptr;
    }
    acceptStorage(received->params);
    return ASC_acknowledgeAssociation(received).good() ? std::move(association) : nullptr;
}

}  // namespace cathlens
