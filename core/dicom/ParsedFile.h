#pragma once

#include <dcmtk/dcmdata/dcfilefo.h>

#include <memory>
#include <optional>

#include "files/TemporaryFile.h"

namespace cathlens {

/// Where the value of Pixel Data lies.
struct PixelData {
    std::filesystem::path file;
    std::uint64_t start = 0;
    /// Absent when it is in fragments.
    std::optional<std::uint32_t> length;
    /// Whether it is made of 16-bit words, and so subject to byte order even when the samples have 8 bits.
    bool isWords = false;
    /// What `file` names when the data set is deflated.
    std::shared_ptr<const TemporaryFile> inflated;
};

/// DCMTK reads only as far as the pixels, since it would refuse a whole file that ends among them.
struct ParsedFile {
    std::unique_ptr<DcmFileFormat> header;
    /// Absent for a DICOMDIR.
    std::optional<PixelData> pixels;
};

/// Throws InputError with the bare reason.
ParsedFile parseDicom(const std::filesystem::path& file);

bool isDiscIndex(DcmFileFormat& object);

/// Any DICOM object, as far as that tag. Large values stay in the file until they are used. Throws InputError with the
/// bare reason.
std::unique_ptr<DcmFileFormat> readDicom(const std::filesystem::path& file,
                                         const DcmTagKey& until = DCM_UndefinedTagKey);

}  // namespace cathlens
