#include "dicom/HiddenInPixels.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcpixel.h>
#include <dcmtk/dcmdata/dcpixseq.h>
#include <dcmtk/dcmdata/dcpxitem.h>

#include <span>

#include "dicom/Attributes.h"
#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

using Fragments = std::span<const std::span<Uint8>>;

/// Null beyond the last fragment.
Uint8* byteAt(Fragments fragments, size_t position) {
    for (const std::span<Uint8> fragment : fragments) {
        if (position < fragment.size()) {
            return &fragment[position];
        }
        position -= fragment.size();
    }
    return nullptr;
}

/// How many bytes of that segment a decoder may need. Absent for one that holds no free text.
std::optional<size_t> neededOf(unsigned marker) {
    switch (marker) {
        case 0xFFE0:  // JFIF, before its thumbnail
            return 14;
        case 0xFFEE:  // Adobe's colour transform
            return 12;
        case 0xFFE8:  // JPEG-LS's colour transform
            return 5;
        case 0xFF64:  // JPEG 2000's comment, after its kind
            return 2;
        default:
            return marker == 0xFFFE || (marker & 0xFFF0U) == 0xFFE0 ? std::optional<size_t>(0) : std::nullopt;
    }
}

/// In place, so that the offset table still holds. It does nothing unless a frame begins with the first fragment.
void blankHeaderSegments(Fragments fragments) {
    const auto wordAt = [&](size_t position) {
        const Uint8* low = byteAt(fragments, position + 1);
        return low ? (unsigned{*byteAt(fragments, position)} << 8U) | *low : 0;
    };
    if (wordAt(0) != 0xFFD8 && (wordAt(0) != 0xFF4F || wordAt(2) != 0xFF51)) {
        return;
    }
    constexpr unsigned startOfScan = 0xFFDA;
    constexpr unsigned startOfData = 0xFF93;
    for (size_t at = 2; wordAt(at) > 0xFF00 && wordAt(at) != startOfScan && wordAt(at) != startOfData;) {
        const size_t end = at + (wordAt(at) == 0xFFFF ? 1 : 2 + wordAt(at + 2));
        const auto needed = neededOf(wordAt(at));
        for (size_t text = needed ? at + 4 + *needed : end; text < end && byteAt(fragments, text); ++text) {
            *byteAt(fragments, text) = ' ';
        }
        at = end;
    }
}

void blankStreams(DcmDataset& dataset, DcmPixelData& pixels) {
    DcmPixelSequence* sequence = nullptr;
    if (pixels.getEncapsulatedRepresentation(dataset.getOriginalXfer(), nullptr, sequence).bad()) {
        throw InputError(translated("its pixels are not stored as its transfer syntax says"));
    }
    std::vector<std::span<Uint8>> fragments;
    DcmObject* offsetTable = sequence->nextInContainer(nullptr);
    for (DcmObject* item = sequence->nextInContainer(offsetTable); item; item = sequence->nextInContainer(item)) {
        if (Uint8* bytes = nullptr;
            dynamic_cast<DcmPixelItem&>(*item).getUint8Array(bytes).good() && bytes != nullptr) {
            fragments.emplace_back(bytes, item->getLength());
        }
    }
    for (Fragments rest = fragments; !rest.empty(); rest = rest.subspan(1)) {
        blankHeaderSegments(rest);
    }
}

bool hasOverlayInPixels(DcmDataset& dataset) {
    for (Uint16 group = 0x6000; group <= 0x601E; group += 2) {
        if (integerOf(dataset, {group, DCM_OverlayBitsAllocated.getElement()}) > 1) {
            return true;
        }
    }
    return false;
}

}  // namespace

void blankWhatPixelsHide(DcmDataset& dataset) {
    DcmElement* element = nullptr;
    dataset.findAndGetElement(DCM_PixelData, element);
    auto* pixels = dynamic_cast<DcmPixelData*>(element);
    if (!pixels) {
        throw InputError(translated("it has no pixels"));
    }
    const bool isCompressed = DcmXfer(dataset.getOriginalXfer()).usesEncapsulatedFormat();
    const int bitsInUse = integerOf(dataset, DCM_HighBit).value_or(15) + 1;
    Uint16* words = nullptr;
    if (!isCompressed && integerOf(dataset, DCM_BitsAllocated) == 16 &&
        integerOf(dataset, DCM_PixelRepresentation) != 1 && bitsInUse > 0 && bitsInUse < 16 &&
        pixels->getUint16Array(words).good()) {
        for (Uint16& word : std::span(words, pixels->getLength() / 2)) {
            word &= (1U << static_cast<unsigned>(bitsInUse)) - 1;
        }
    } else if (hasOverlayInPixels(dataset)) {
        throw InputError(translated("an overlay is hidden in its pixels, where it cannot be removed"));
    } else if (isCompressed && dataset.getOriginalXfer() != EXS_RLELossless) {
        blankStreams(dataset, *pixels);
    }
}

}  // namespace cathlens
