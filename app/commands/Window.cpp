#include <QApplication>

#include "Locations.h"
#include "commands/Commands.h"
#include "common/Theme.h"
#include "common/Translator.h"
#include "common/Widgets.h"
#include "errors/InputError.h"
#include "language/Translation.h"
#include "window/MainWindow.h"

namespace cathlens {

void openWindow(const Paths& paths) {
    // Qt would abort.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        throw InputError(
            "There is no display to open the window on. \"cathlens --help\" lists the commands that need none.");
    }
    // Or the charts' native windows would make their siblings native too.
    QApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread has started.
    setenv(translationsVariable, translationsFolder().c_str(), /*replace=*/0);
    std::string name = "cathlens";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    QApplication application(count, arguments.data());
    installTranslator(application);
    applyTheme(application);
    QApplication::setWindowIcon(icon("cathlens"));
    QApplication::setApplicationVersion(CATHLENS_VERSION);
    QApplication::setDesktopFileName("cathlens");

    Session session({decoderProgram(),
                     archiveFile(),
                     preferencesFile(),
                     {.libraries = packLibraries()},
                     trialsFolder(),
                     dicomProgram(),
                     pacsFile(),
                     retrievedFolder()});
    MainWindow window(session);
    if (paths.empty()) {
        session.openDemonstration(demonstrationFolder());
    } else {
        session.open(paths);
    }
    window.showAsLastTime();
    QApplication::exec();
}

}  // namespace cathlens
