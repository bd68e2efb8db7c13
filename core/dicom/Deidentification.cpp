#include "dicom/Deidentification.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcsequen.h>
#include <dcmtk/dcmdata/dcuid.h>

#include <chrono>
#include <cmath>
#include <format>

#include "dicom/Attributes.h"
#include "dicom/ConfidentialityProfile.h"
#include "dicom/HiddenInPixels.h"
#include "dicom/ParsedFile.h"
#include "dicom/Uids.h"
#include "dicom/Writing.h"
#include "errors/InputError.h"
#include "files/Unpacked.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

bool isAmong(DcmEVR kind, std::initializer_list<DcmEVR> kinds) {
    return std::ranges::count(kinds, kind) > 0;
}

/// Private attributes, curves and overlays, and whatever this dictionary cannot vouch for.
bool isForeign(DcmElement& element) {
    const DcmTag listed(element.getTag().getXTag());
    const unsigned range = listed.getGroup() & 0xFF00U;
    return listed.isPrivate() || range == 0x5000 || range == 0x6000 || listed.getGroup() < 8 || listed.error().bad() ||
           isAmong(element.ident(), {EVR_UN, EVR_UNKNOWN, EVR_UNKNOWN2B});
}

/// The table lacks some attributes that name a patient or a hospital, such as a birth date in another calendar. An
/// image needs none that it lacks about the patient, the request, the visit, the media or their encryption.
bool isAdministrative(const DcmTagKey& tag, bool isNested) {
    constexpr std::array<Uint16, 6> groups{0x0010, 0x0012, 0x0032, 0x0038, 0x0088, 0x0400};
    return std::ranges::count(groups, tag.getGroup()) > 0 || (tag.getGroup() == 0x0040 && !isNested) ||
           tag == DCM_IssuerOfAccessionNumberSequence || tag == DCM_ProcedureCodeSequence ||
           tag == DCM_CodingSchemeIdentificationSequence;
}

bool namesAKind(const DcmTagKey& tag) {
    return tag == DCM_SOPClassUID || tag == DCM_ReferencedSOPClassUID || tag == DCM_CodingSchemeUID;
}

const char* dummyFor(DcmEVR kind) {
    switch (kind) {
        case EVR_DA:
            return "19000101";
        case EVR_DT:
            return "19000101000000";
        case EVR_TM:
            return "000000";
        case EVR_AS:
            return "000Y";
        case EVR_PN:
            return "Anonymous^";
        default:
            return DcmVR(kind).isaString() && !isAmong(kind, {EVR_DS, EVR_IS}) ? "ANONYMOUS" : "0";
    }
}

class Scrubber {
public:
    explicit Scrubber(std::string secret) : secret_(std::move(secret)) {}

    /// `isStrict` where an attribute is likelier to be required: in an enhanced object, or in a sequence.
    void scrub(DcmItem& item, bool isStrict) const {  // NOLINT(misc-no-recursion): nesting is limited on reading.
        for (auto position = item.card(); position-- > 0;) {
            DcmElement& element = *item.getElement(position);
            const Protection protection = protectionFor(element, isStrict);
            if (protection == Protection::remove) {
                delete item.remove(&element);
            } else if (element.ident() == EVR_UI) {
                renew(element);
            } else if (protection == Protection::empty) {
                element.clear();
            } else if (protection == Protection::dummy) {
                element.putString(dummyFor(element.ident()));
            } else if (auto* sequence = dynamic_cast<DcmSequenceOfItems*>(&element)) {
                for (unsigned long index = 0; index < sequence->card(); ++index) {
                    scrub(*sequence->getItem(index), /*isStrict=*/true);
                }
            }
        }
    }

private:
    static Protection protectionFor(DcmElement& element, bool isStrict) {
        const Protection listed = isForeign(element) ? Protection::remove : protectionOf(element.getTag());
        if (listed == Protection::none && isAdministrative(element.getTag(), element.isNested())) {
            return Protection::remove;
        }
        // No image needs any of the sequences that the table would fill with dummies.
        if (element.ident() == EVR_SQ && listed >= Protection::dummy) {
            return Protection::remove;
        }
        if (listed == Protection::removeOrDummy || listed == Protection::emptyOrDummy) {
            const Protection weaker = listed == Protection::removeOrDummy ? Protection::remove : Protection::empty;
            return isStrict ? Protection::dummy : weaker;
        }
        // Beyond the table, so that a name or a date cannot pass in an attribute that it lacks.
        const bool mayIdentify =
            isAmong(element.ident(), {EVR_PN, EVR_DA, EVR_DT, EVR_TM, EVR_AE, EVR_LT, EVR_ST, EVR_UT, EVR_UR});
        return listed == Protection::none && mayIdentify && !element.isEmpty() ? Protection::dummy : listed;
    }

    void renew(DcmElement& element) const {
        if (namesAKind(element.getTag())) {
            return;
        }
        std::string renewed;
        for (unsigned long index = 0; index < element.getVM(); ++index) {
            OFString value;
            element.getOFString(value, index);
            const std::string uid(value.c_str(), value.length());
            const bool isOfTheStandard = dcmFindNameOfUID(uid.c_str()) != nullptr;
            renewed += (index > 0 ? "\\" : "") + (isOfTheStandard ? uid : uidFrom(secret_ + uid));
        }
        element.putString(renewed.c_str());
    }

    std::string secret_;
};

std::string timeAt(double milliseconds) {
    return std::format("{:%H%M%S}",
                       std::chrono::microseconds(std::llround(1000 * milliseconds)) % std::chrono::days(1));
}

/// The real times go, and these dummies keep runs apart, in order and at their rates.
void putClock(DcmDataset& dataset, const std::vector<double>& clock) {
    const bool isEnhanced = dataset.tagExists(DCM_SharedFunctionalGroupsSequence);
    putAll(dataset, {{isEnhanced ? DCM_ContentTime : DCM_AcquisitionTime, timeAt(clock.at(0))}});
    for (int frame = 0; const double time : clock) {
        DcmItem& content = functionalGroup(dataset, DCM_FrameContentSequence, frame++);
        for (const DcmTagKey& tag : {DCM_FrameAcquisitionDateTime, DCM_FrameReferenceDateTime}) {
            if (content.tagExists(tag)) {
                putAll(content, {{tag, dummyFor(EVR_DA) + timeAt(time)}});
            }
        }
    }
}

void write(const DeidentifyErrand::Copy& copy, const std::string& secret) {
    const Unpacked source(copy.source);
    const auto original = readDicom(source.path());
    // Moved into a new file, since the old one's preamble and meta information can hold anything.
    DcmFileFormat file(original->getAndRemoveDataset(), /*deepCopy=*/OFFalse);
    DcmDataset& dataset = *file.getDataset();
    const E_TransferSyntax syntax = dataset.getOriginalXfer();
    blankWhatPixelsHide(dataset);
    // Each patient has a secret, since careless anonymisers give several the same UIDs.
    Scrubber(secret + copy.patient).scrub(dataset, dataset.tagExists(DCM_SharedFunctionalGroupsSequence));

    putClock(dataset, copy.clock);
    const std::string digits = uidFrom(secret + copy.patient);
    const std::string pseudonym = "ANON-" + digits.substr(digits.size() - 10);
    putAll(dataset, {{DCM_PatientName, pseudonym + '^'},
                     {DCM_PatientID, pseudonym},
                     {DCM_PatientIdentityRemoved, "YES"},
                     {DCM_LongitudinalTemporalInformationModified, "REMOVED"},
                     {DCM_DeidentificationMethod, "CathLens, after DICOM PS3.15 Annex E; pictures unchanged"}});
    addCode(dataset, DCM_DeidentificationMethodCodeSequence,
            {"113100", "DCM", "Basic Application Confidentiality Profile"});
    save(file, copy.target, DcmXfer(syntax).usesEncapsulatedFormat() ? syntax : EXS_LittleEndianExplicit);
}

}  // namespace

void deidentify(const DeidentifyErrand& errand, const Progress& progress) {
    const std::string secret = newUid();
    for (int done = 0; const DeidentifyErrand::Copy& copy : errand.copies) {
        progress.report({.done = done++, .total = static_cast<int>(errand.copies.size())});
        try {
            write(copy, secret);
        } catch (const InputError& error) {
            throw InputError(copy.source, translated("cannot be copied: {}", error.what()));
        }
    }
}

}  // namespace cathlens
