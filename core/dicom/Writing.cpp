#include "dicom/Writing.h"

#include <dcmtk/dcmdata/dcdeftag.h>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {

void requireWritten(const OFCondition& result) {
    if (result.bad()) {
        throw InputError(translated("A DICOM object cannot be made ({}).", result.text()));
    }
}

void putAll(DcmItem& item, const AttributeValues& values) {
    for (const auto& [tag, value] : values) {
        requireWritten(item.putAndInsertString(tag, value.c_str()));
    }
}

DcmItem& addItem(DcmItem& parent, const DcmTagKey& sequence, const AttributeValues& values) {
    constexpr int atTheEnd = -2;
    DcmItem* item = nullptr;
    requireWritten(parent.findOrCreateSequenceItem(sequence, item, atTheEnd));
    putAll(*item, values);
    return *item;
}

void addCode(DcmItem& parent, const DcmTagKey& sequence, const CodedTerm& term) {
    addItem(parent, sequence,
            {{DCM_CodeValue, term.value}, {DCM_CodingSchemeDesignator, term.scheme}, {DCM_CodeMeaning, term.meaning}});
}

void save(DcmFileFormat& object, const std::filesystem::path& file, E_TransferSyntax syntax) {
    std::filesystem::create_directories(file.parent_path());
    if (const OFCondition result = object.saveFile(file.c_str(), syntax, EET_ExplicitLength, EGL_withoutGL);
        result.bad()) {
        throw InputError(file, translated("cannot be written ({})", result.text()));
    }
}

}  // namespace cathlens
