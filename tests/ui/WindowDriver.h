#pragma once

#include <QLabel>
#include <QTabBar>
#include <QTest>

#include "support/Support.h"
#include "viewer/CinePane.h"
#include "window/MainWindow.h"

namespace cathlens::test {

/// The real window over a folder of user data, driven by object name with the mouse and keyboard.
class WindowDriver {
public:
    explicit WindowDriver(const std::filesystem::path& userData,
                          const std::filesystem::path& decoder = decoderProgram());

    /// `path` is a chain of object names, such as "run2/left".
    template <typename Object = QWidget>
    Object& find(const QString& path) {
        QObject* object = &window_;
        for (const QString& name : path.split('/')) {
            object = object ? object->findChild<QObject*>(name) : nullptr;
        }
        auto* found = qobject_cast<Object*>(object);
        return found ? *found : throw std::logic_error("the window has no " + path.toStdString());
    }

    MainWindow& window() { return window_; }
    Session& session() { return session_; }
    CinePane& pane(int number) { return find<CinePane>(QString("pane%1").arg(number)); }
    /// Counted from 1, as on screen; 0 while none is shown.
    int frameIn(int paneNumber);
    /// Empty for a label that cannot be seen.
    std::string text(const QString& path);

    void drop(const std::filesystem::path& path);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// With the focus in that control, even on a panel that is not shown.
    void pressIn(const QString& path, Qt::Key key);
    /// Chooses the entry whose text starts so.
    void choose(const QString& menu, const QString& entry);
    void click(const QString& path);
    void type(const QString& path, const QString& text);
    void chooseTab(const QString& path, int index);
    static void drag(QWidget& widget, Qt::MouseButton button, QPoint from, QPoint by);

    /// Throws if it never happens.
    static void waitFor(const std::function<bool()>& condition);
    void waitForAnalysis();
    void waitForArchive();
    /// Without a window manager, nothing gives it back after a dialog.
    void takeFocus();

    /// What the display shows of a widget, OpenGL included.
    static QImage onScreen(QWidget& widget);

private:
    Session session_;
    MainWindow window_;
};

/// The centre of each patch of exactly that colour, in the image's own pixels.
std::vector<QPointF> patchesOf(const QImage& image, QColor colour);

}  // namespace cathlens::test
