#include "imaging/Pictures.h"

#include <opencv2/imgcodecs.hpp>

#include "errors/InputError.h"
#include "files/Files.h"
#include "imaging/Limits.h"
#include "language/Translation.h"

namespace cathlens {

cv::Mat1b readPicture(const std::filesystem::path& file) {
    std::string bytes = readFile(file, 256);
    const cv::Mat encoded(1, static_cast<int>(bytes.size()), CV_8U, bytes.data());
    cv::Mat picture = bytes.empty() ? cv::Mat() : cv::imdecode(encoded, cv::IMREAD_ANYDEPTH);
    if (picture.empty()) {
        throw InputError(file, translated("not a readable PNG or JPEG picture"));
    }
    if (std::max(picture.rows, picture.cols) > largestFrameSide) {
        throw InputError(file, translated("larger than the limit of {0} × {0} pixels", largestFrameSide));
    }
    if (picture.depth() != CV_8U) {
        // A 16-bit picture often holds 10 or 12 bits, which a plain shift would leave black.
        cv::normalize(picture, picture, 0, 255, cv::NORM_MINMAX, CV_8U);
    }
    return picture;
}

void writePng(const std::filesystem::path& file, const cv::Mat1b& picture) {
    std::vector<uchar> bytes;
    cv::imencode(".png", picture, bytes);
    writeFile(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace cathlens
