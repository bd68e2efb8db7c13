#include <gtest/gtest.h>

#include <QCoreApplication>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const QCoreApplication application(argc, argv);  // Qt SQL loads its drivers through it.
    return RUN_ALL_TESTS();
}
