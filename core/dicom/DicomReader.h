#pragma once

#include <list>
#include <memory>
#include <opencv2/core/mat.hpp>

#include "imaging/Study.h"

namespace cathlens {

/// Reads DICOM images in this process, so only the decoding helper may use it. For one thread. Throws InputError.
class DicomReader {
public:
    DicomReader();
    ~DicomReader();

    /// The file's study with that one run; a DICOMDIR's has none.
    Study describe(const std::filesystem::path& path);

    /// Brighter is higher, and shutters are black. `stamp` is the run's file stamp.
    cv::Mat frame(const std::filesystem::path& path, const std::string& stamp, int index);

private:
    class Cine;

    Cine* open(const std::filesystem::path& path, const std::string& stamp);

    std::list<std::unique_ptr<Cine>> newestFirst_;
};

}  // namespace cathlens
