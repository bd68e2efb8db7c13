#include "dicom/ParsedFile.h"

#include <dcmtk/dcmdata/dcistrmf.h>
#include <dcmtk/dcmdata/dcmetinf.h>
#include <dcmtk/dcmdata/dcstack.h>
#include <dcmtk/dcmdata/dcswap.h>
#include <dcmtk/dcmdata/dcuid.h>

#include "dicom/Attributes.h"
#include "imaging/Description.h"
#include "imaging/Limits.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

[[noreturn]] void refuseNesting() {
    throw InputError(translated("its sequences are nested deeper than the limit of {}", deepestNesting));
}

/// DCMTK reads sequences by recursion, with no limit. This stream ends it long before the stack does.
class ShallowStream final : public DcmInputFileStream {
public:
    using DcmInputFileStream::DcmInputFileStream;

    offile_off_t read(void* buffer, offile_off_t length) override {
        constexpr std::intptr_t stackAllowed = 1'000'000;
        if (stackAtStart_ - stackPosition() > stackAllowed) {
            refuseNesting();
        }
        return DcmInputFileStream::read(buffer, length);
    }

private:
    static std::intptr_t stackPosition() { return reinterpret_cast<std::intptr_t>(__builtin_frame_address(0)); }

    std::intptr_t stackAtStart_ = stackPosition();
};

void requireShallow(DcmDataset& dataset) {
    for (DcmStack path; dataset.nextObject(path, OFTrue).good();) {
        // The data set, a sequence and an item for each level, and the element.
        if (path.card() > 2UL * deepestNesting + 2) {
            refuseNesting();
        }
    }
}

std::unique_ptr<DcmFileFormat> read(ShallowStream& stream, const DcmTagKey& until) {
    auto object = std::make_unique<DcmFileFormat>();
    object->transferInit();
    const OFCondition result = object->readUntilTag(stream, EXS_Unknown, EGL_noChange, DCM_MaxReadLength, until);
    object->transferEnd();
    if (isDiscIndex(*object)) {
        return object;
    }
    if (result.bad()) {
        throw InputError(translated("the file is damaged or cut short ({})", result.text()));
    }
    requireShallow(*object->getDataset());
    return object;
}

template <typename Number>
Number readNumber(DcmInputStream& stream, const DcmXfer& syntax) {
    Number number = 0;
    stream.read(&number, sizeof number);
    swapIfNecessary(gLocalByteOrder, syntax.getByteOrder(), &number, sizeof number, sizeof number);
    return number;
}

std::shared_ptr<const TemporaryFile> inflateRest(DcmInputStream& stream, std::uintmax_t deflatedSize) {
    auto inflated = std::make_shared<const TemporaryFile>();
    std::vector<char> piece(size_t{1} << 16U);
    while (const auto length = stream.read(piece.data(), std::ssize(piece))) {
        if (std::cmp_greater(stream.tell(), greatestExpansion * deflatedSize)) {
            throw InputError(translated("it expands more than the limit of {} times", greatestExpansion));
        }
        inflated->append({piece.data(), static_cast<size_t>(length)});
    }
    return inflated;
}

/// `stream` has just stopped, after the tag and length of Pixel Data if there is one.
PixelData locatePixels(DcmInputStream& stream, DcmDataset& dataset, const std::filesystem::path& file) {
    const DcmXfer syntax(dataset.getOriginalXfer());
    const bool hasMore = !stream.eos();
    stream.putback();
    const auto group = readNumber<Uint16>(stream, syntax);
    if (!hasMore || DcmTagKey(group, readNumber<Uint16>(stream, syntax)) != DCM_PixelData) {
        const bool promisesImage =
            dataset.tagExists(DCM_BitsStored) || dcmIsImageStorageSOPClassUID(textOf(dataset, DCM_SOPClassUID).c_str());
        throw InputError(promisesImage ? translated("the file is damaged or cut short, and has no pixels")
                                       : std::string(dicomWithoutImage));
    }
    std::string representation = "OW  ";
    if (syntax.isExplicitVR()) {
        stream.read(representation.data(), std::ssize(representation));
    }
    const auto length = readNumber<Uint32>(stream, syntax);
    PixelData pixels{.file = file,
                     .start = static_cast<std::uint64_t>(stream.tell()),
                     .length = length == DCM_UndefinedLength ? std::nullopt : std::optional(length),
                     .isWords = representation.starts_with("OW")};
    if (syntax.getStreamCompression() != ESC_none) {
        pixels.inflated = inflateRest(stream, std::filesystem::file_size(file));
        pixels.file = pixels.inflated->path();
        pixels.start = 0;
    }
    return pixels;
}

}  // namespace

bool isDiscIndex(DcmFileFormat& object) {
    return textOf(*object.getMetaInfo(), DCM_MediaStorageSOPClassUID) == UID_MediaStorageDirectoryStorage;
}

ParsedFile parseDicom(const std::filesystem::path& file) {
    ShallowStream stream(file.c_str());
    ParsedFile parsed{.header = read(stream, DCM_PixelData)};
    if (isDiscIndex(*parsed.header)) {
        return parsed;
    }
    DcmDataset& dataset = *parsed.header->getDataset();
    // Or a study's heat maps would come back from the PACS as one more run to analyse.
    if (textOf(dataset, DCM_Manufacturer) == ownManufacturer) {
        throw InputError(std::string(ownResult));
    }
    parsed.pixels = locatePixels(stream, dataset, file);
    return parsed;
}

std::unique_ptr<DcmFileFormat> readDicom(const std::filesystem::path& file, const DcmTagKey& until) {
    ShallowStream stream(file.c_str());
    return read(stream, until);
}

}  // namespace cathlens
