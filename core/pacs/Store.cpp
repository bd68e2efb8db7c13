#include "pacs/Store.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcmetinf.h>

#include <fstream>
#include <set>

#include "dicom/Attributes.h"
#include "dicom/DicomCine.h"
#include "dicom/ParsedFile.h"
#include "errors/InputError.h"
#include "language/Translation.h"
#include "pacs/Association.h"

namespace cathlens {
namespace {

struct Parcel {
    std::string file;
    std::string sopClass;
    std::string instance;
    /// Null for one that is not compressed, and so can go in any plain syntax.
    const char* syntax = nullptr;
};

/// Absent for what is no DICOM object: a disc's viewer, say, or its index.
std::optional<Parcel> parcelOf(const std::string& file) try {
    std::string start(4096, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        throw InputError(translated("cannot be read"));
    }
    start.resize(static_cast<size_t>(stream.read(start.data(), std::ssize(start)).gcount()));
    const auto header = startsLikeDicom(start) ? readDicom(file, DCM_PixelData) : nullptr;
    if (!header || isDiscIndex(*header)) {
        return std::nullopt;
    }
    DcmDataset& dataset = *header->getDataset();
    const DcmXfer syntax(dataset.getOriginalXfer());
    Parcel parcel{file, textOf(dataset, DCM_SOPClassUID), textOf(dataset, DCM_SOPInstanceUID),
                  syntax.usesEncapsulatedFormat() ? syntax.getXferID() : nullptr};
    if (parcel.sopClass.empty() || parcel.instance.empty()) {
        throw InputError(translated("has no SOP class or instance UID"));
    }
    return parcel;
} catch (const InputError& error) {
    throw InputError(file, error.what());
}

std::vector<ProposedContext> contextsFor(const std::vector<Parcel>& parcels) {
    std::set<std::pair<std::string, const char*>> kinds;
    std::vector<ProposedContext> contexts;
    for (const Parcel& parcel : parcels) {
        if (kinds.emplace(parcel.sopClass, parcel.syntax).second) {
            contexts.push_back(parcel.syntax ? ProposedContext{parcel.sopClass, {parcel.syntax}}
                                             : ProposedContext{parcel.sopClass});
        }
    }
    if (contexts.size() > Association::mostContexts) {
        throw InputError(translated("The files are of too many kinds to send at once."));
    }
    return contexts;
}

/// Why the PACS did not take it, if so.
std::optional<std::string> deliver(Association& pacs, const Parcel& parcel, const std::function<void()>& onProgress) {
    const T_ASC_PresentationContextID context = ASC_findAcceptedPresentationContextID(
        pacs.get(), parcel.sopClass.c_str(), parcel.syntax ? parcel.syntax : UID_LittleEndianExplicitTransferSyntax);
    T_ASC_PresentationContext accepted{};
    const bool isTaken = ASC_findAcceptedPresentationContext(pacs.get()->params, context, &accepted).good() &&
                         (parcel.syntax ? std::string_view(parcel.syntax) == accepted.acceptedTransferSyntax
                                        : !DcmXfer(accepted.acceptedTransferSyntax).usesEncapsulatedFormat());
    if (!isTaken) {
        return translated("does not take {}{}", dcmFindNameOfUID(parcel.sopClass.c_str(), translated("such objects")),
                          parcel.syntax ? translated(" in that compression") : "");
    }
    std::unique_ptr<DcmFileFormat> object;
    try {
        object = readDicom(parcel.file);
    } catch (const InputError& error) {
        return translated("was not sent {}: {}", parcel.file, error.what());
    }
    Command request(DIMSE_C_STORE_RQ, context);
    T_DIMSE_C_StoreRQ& storing = request.message.msg.CStoreRQ;
    pacs.address(storing, parcel.sopClass);
    OFStandard::strlcpy(storing.AffectedSOPInstanceUID, parcel.instance.c_str(), sizeof storing.AffectedSOPInstanceUID);
    pacs.send(request, object->getDataset(), onProgress);
    const Uint16 status = pacs.receive({DIMSE_C_STORE_RSP}).message.msg.CStoreRSP.DimseStatus;
    return DICOM_SUCCESS_STATUS(status) || DICOM_WARNING_STATUS(status)
               ? std::nullopt
               : std::optional(translated("refused a file (status {:04X})", status));
}

}  // namespace

int store(const StoreErrand& errand, const Progress& progress) {
    std::vector<Parcel> parcels;
    std::vector<InputError> unreadable;
    for (const std::string& file : errand.files) {
        progress.report({});
        try {
            if (const auto parcel = parcelOf(file)) {
                parcels.push_back(*parcel);
            }
        } catch (const InputError& error) {
            unreadable.push_back(error);
        }
    }
    if (parcels.empty()) {
        throw InputError(unreadable.empty() ? translated("There is no DICOM file to send.")
                                            : unreadable.front().what());
    }
    const auto total = static_cast<int>(parcels.size() + unreadable.size());
    const Network network(errand.node, Network::Role::calls);
    Association pacs(network, contextsFor(parcels));
    int stored = 0;
    try {
        auto refusal =
            unreadable.empty() ? std::nullopt : std::optional(translated("was not sent {}", unreadable.front().what()));
        for (const Parcel& parcel : parcels) {
            const auto objection = deliver(pacs, parcel, [&] { progress.report({.done = stored, .total = total}); });
            refusal = objection ? objection : refusal;
            stored += objection ? 0 : 1;
        }
        pacs.release();
        if (refusal) {
            pacs.fail(*refusal);
        }
    } catch (const InputError& error) {
        throw InputError(translated("{} Files stored: {} of {}.", error.what(), stored, total));
    }
    return stored;
}

}  // namespace cathlens
