#include <gtest/gtest.h>

#include <QApplication>

#include "common/Theme.h"
#include "common/Translator.h"

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    if (GTEST_FLAG_GET(list_tests)) {
        return RUN_ALL_TESTS();  // Listing needs no display.
    }
    qputenv("QT_QPA_PLATFORM", "xcb");  // Xvfb, even on a Wayland desktop.
    QApplication application(argc, argv);
    cathlens::installTranslator(application);
    cathlens::applyTheme(application);
    return RUN_ALL_TESTS();
}
