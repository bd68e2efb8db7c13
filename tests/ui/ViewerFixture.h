#pragma once

#include <opencv2/core.hpp>

#include "support/DicomFile.h"
#include "ui/WindowDriver.h"

namespace cathlens::test {

using Attributes = std::map<std::string, std::string>;

/// Frame n is evenly grey at `step` times n, so that the screen itself says which frame is shown.
inline DicomFile greyRun(Attributes attributes, int count = 10, int step = 20) {
    attributes.insert({{"FrameTime", "40"}, {"WindowCenter", "128"}, {"WindowWidth", "256"}});
    DicomFile file{.attributes = attributes};
    for (int frame = 1; frame <= count; ++frame) {
        file.frames.emplace_back(64, 64, CV_8U, cv::Scalar(step * frame));
    }
    return file;
}

class WithViewer : public testing::Test {
protected:
    /// As runs 1, 2 and so on.
    std::filesystem::path write(const std::string& name, std::vector<DicomFile> files) {
        for (size_t run = 0; run < files.size(); ++run) {
            files[run].attributes["SeriesNumber"] = std::to_string(run + 1);
            files[run].writeTo(folder.path() / name / std::to_string(run + 1));
        }
        return folder.path() / name;
    }

    void open(const std::vector<DicomFile>& files) {
        driver.drop(write("study", files));
        WindowDriver::waitFor([&] {
            return driver.frameIn(1) > 0 &&
                   driver.frameIn(std::min(4, static_cast<int>(driver.session().study().runs.size()))) > 0;
        });
    }

    void expectFrame(int frame, int pane = 1) {
        WindowDriver::waitFor([&] { return driver.frameIn(pane) == frame; });
    }

    /// Where a pixel of the 64 lies in the first pane.
    QPoint placeOf(double x, double y) {
        const QRectF area = driver.pane(1).pictureArea();
        return (area.topLeft() + QPointF(x, y) * area.width() / 64).toPoint();
    }

    int greyAt(double x, double y) { return qGray(driver.pane(1).grab().toImage().pixel(placeOf(x, y))); }

    int visiblePanes() {
        return static_cast<int>(std::ranges::count_if(driver.window().findChildren<CinePane*>(), &QWidget::isVisible));
    }

    Scratch folder;
    WindowDriver driver{folder.path()};
};

}  // namespace cathlens::test
