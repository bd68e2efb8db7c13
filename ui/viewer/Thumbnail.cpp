#include "viewer/Thumbnail.h"

#include "errors/InputError.h"
#include "imaging/Display.h"
#include "viewer/PictureImage.h"

namespace cathlens {

QImage thumbnailOf(FrameSource& frames, const Run& run, int frame, int side, double pixelRatio) {
    try {
        const cv::Mat1b picture = windowed(frames.frame(run, frame), run.window);
        const int pixels = qRound(side * pixelRatio);
        QImage image = toQImage(picture).scaled(pixels, pixels, Qt::KeepAspectRatio, Qt::SmoothTransformation);
        image.setDevicePixelRatio(pixelRatio);
        return image;
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace cathlens
