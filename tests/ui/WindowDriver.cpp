#include "ui/WindowDriver.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <opencv2/imgproc.hpp>

namespace cathlens::test {

WindowDriver::WindowDriver(const std::filesystem::path& userData, const std::filesystem::path& decoder)
    : session_({decoder,
                userData / "archive.sqlite",
                userData / "preferences.ini",
                {.libraries = {userData / "models", shippedPacks()}},
                {},
                dicomProgram(),
                userData / "pacs.json",
                userData / "retrieved"}),
      window_(session_) {
    window_.show();
    window_.activateWindow();
    waitFor([&] { return window_.isActiveWindow() || QApplication::activeModalWidget() != nullptr; });
}

void WindowDriver::takeFocus() {
    window_.activateWindow();
    waitFor([&] { return window_.isActiveWindow(); });
}

int WindowDriver::frameIn(int paneNumber) {
    const Playhead* playhead = pane(paneNumber).playhead();
    const auto shown = playhead ? playhead->shown() : std::nullopt;
    return shown && !shown->frame.pixels.empty() ? shown->index + 1 : 0;
}

std::string WindowDriver::text(const QString& path) {
    const auto& label = find<QLabel>(path);
    return label.isVisible() ? label.text().toStdString() : "";
}

void WindowDriver::drop(const std::filesystem::path& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(path))});
    QDragEnterEvent enter({10, 10}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release({10, 10}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window_, &enter);
    QApplication::sendEvent(&window_, &release);
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(window_.windowHandle(), key, modifiers);
}

void WindowDriver::pressIn(const QString& path, Qt::Key key) {
    find(path).setFocus();
    press(key);
}

void WindowDriver::choose(const QString& menu, const QString& entry) {
    auto& entries = find<QMenu>(menu);
    emit entries.aboutToShow();
    const auto actions = entries.actions();
    const auto found =
        std::ranges::find_if(actions, [&](const QAction* action) { return action->text().startsWith(entry); });
    found != actions.end() ? (*found)->trigger() : throw std::logic_error("the menu has no " + entry.toStdString());
}

void WindowDriver::click(const QString& path) {
    QApplication::processEvents();
    QWidget& widget = find(path);
    QTest::mouseClick(&widget, Qt::LeftButton, {}, {6, widget.height() / 2});
}

void WindowDriver::type(const QString& path, const QString& text) {
    auto& field = find<QLineEdit>(path);
    field.setFocus();
    field.selectAll();
    for (const QChar character : text) {
        QTest::keyClick(window_.windowHandle(), character.toLatin1());
    }
    press(Qt::Key_Return);
}

void WindowDriver::chooseTab(const QString& path, int index) {
    auto& tabs = find<QTabBar>(path);
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(index).center());
}

void WindowDriver::drag(QWidget& widget, Qt::MouseButton button, QPoint from, QPoint by) {
    QTest::mousePress(&widget, button, {}, from);
    QTest::mouseMove(&widget, from + by);
    QTest::mouseRelease(&widget, button, {}, from + by);
}

void WindowDriver::waitFor(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, std::chrono::minutes(3))) {
        throw std::runtime_error("what the test waited for never happened");
    }
}

void WindowDriver::waitForAnalysis() {
    waitFor([&] { return !session_.study().runs.empty() && !session_.activity() && !session_.archive().isBusy(); });
}

void WindowDriver::waitForArchive() {
    waitFor([&] { return !session_.archive().isBusy(); });
}

QImage WindowDriver::onScreen(QWidget& widget) {
    const QPoint corner = widget.mapToGlobal(QPoint());
    return widget.screen()->grabWindow(0, corner.x(), corner.y(), widget.width(), widget.height()).toImage();
}

std::vector<QPointF> patchesOf(const QImage& image, QColor colour) {
    cv::Mat1b mask(image.height(), image.width());
    mask.forEach([&](uchar& value, const int* at) { value = image.pixel(at[1], at[0]) == colour.rgb() ? 1 : 0; });
    cv::Mat labels;
    cv::Mat statistics;
    cv::Mat1d centres;
    cv::connectedComponentsWithStats(mask, labels, statistics, centres);
    std::vector<QPointF> patches;
    for (int patch = 1; patch < centres.rows; ++patch) {
        patches.emplace_back(centres(patch, 0), centres(patch, 1));
    }
    return patches;
}

}  // namespace cathlens::test
