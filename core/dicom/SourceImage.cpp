#include "dicom/SourceImage.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcvrda.h>
#include <dcmtk/dcmdata/dcvrtm.h>

#include "dicom/Attributes.h"
#include "dicom/ParsedFile.h"
#include "dicom/Uids.h"
#include "errors/InputError.h"
#include "files/Unpacked.h"
#include "language/Translation.h"

namespace cathlens {

SourceImage::SourceImage(const SourceFrame& source) : frame_(source.frame) {
    try {
        const Unpacked file(source.file);
        header_ = readDicom(file.path(), DCM_PixelData);
        header_->loadAllDataIntoMemory();
    } catch (const InputError& error) {
        throw InputError(source.file, error.what());
    }
    // Old machines write Latin-1 without saying so, and their bytes would not be valid in a UTF-8 object.
    if (text(DCM_SpecificCharacterSet).empty()) {
        putAll(*header_->getDataset(), {{DCM_SpecificCharacterSet, "ISO_IR 100"}});
    }
    for (const DcmTagKey& tag : {DCM_StudyInstanceUID, DCM_SeriesInstanceUID, DCM_SOPInstanceUID, DCM_SOPClassUID}) {
        if (text(tag).empty()) {
            throw InputError(source.file, translated("lacks the UIDs by which a report could join its study"));
        }
    }
}

std::string SourceImage::text(const DcmTagKey& tag) const {
    return decodedTextOf(*header_->getDataset(), tag);
}

AttributeValues SourceImage::reference() const {
    AttributeValues values{{DCM_ReferencedSOPClassUID, text(DCM_SOPClassUID)},
                           {DCM_ReferencedSOPInstanceUID, text(DCM_SOPInstanceUID)}};
    if (integerOf(*header_->getDataset(), DCM_NumberOfFrames) > 1) {
        values.emplace_back(DCM_ReferencedFrameNumber, std::to_string(frame_ + 1));
    }
    return values;
}

void SourceImage::beginObject(DcmDataset& dataset, const char* sopClass, const char* modality, int seriesNumber,
                              const std::string& description) const {
    for (const DcmTagKey& tag :
         {DCM_PatientName, DCM_PatientID, DCM_PatientBirthDate, DCM_PatientSex, DCM_StudyInstanceUID, DCM_StudyDate,
          DCM_StudyTime, DCM_StudyID, DCM_AccessionNumber, DCM_ReferringPhysicianName}) {
        putAll(dataset, {{tag, text(tag)}});
    }
    for (const DcmTagKey& tag : {DCM_IssuerOfPatientID, DCM_StudyDescription}) {
        if (!text(tag).empty()) {
            putAll(dataset, {{tag, text(tag)}});
        }
    }
    OFString date;
    OFString time;
    DcmDate::getCurrentDate(date);
    DcmTime::getCurrentTime(time);
    putAll(dataset, {{DCM_SpecificCharacterSet, utf8},
                     {DCM_SOPClassUID, sopClass},
                     {DCM_SOPInstanceUID, newUid()},
                     {DCM_SeriesInstanceUID, newUid()},
                     {DCM_SeriesNumber, std::to_string(seriesNumber)},
                     {DCM_SeriesDescription, description},
                     {DCM_InstanceNumber, "1"},
                     {DCM_Modality, modality},
                     {DCM_ContentDate, {date.c_str(), date.length()}},
                     {DCM_ContentTime, {time.c_str(), time.length()}},
                     {DCM_Manufacturer, ownManufacturer},
                     {DCM_SoftwareVersions, CATHLENS_VERSION}});
}

std::string asOneValue(std::string text, size_t longest) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' || byte == '\\' || byte == '^' || byte == '='; }, ' ');
    const auto continuesACharacter = [&](size_t at) { return (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80; };
    while (longest < text.size() && continuesACharacter(longest)) {
        --longest;
    }
    return text.substr(0, longest);
}

}  // namespace cathlens
