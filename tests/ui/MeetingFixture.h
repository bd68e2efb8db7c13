#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>

#include "meeting/Presenter.h"
#include "ui/ReaderFixture.h"

namespace cathlens::test {

/// Meetings in the window. Each step waits until the archive has it.
class WithMeeting : public WithReader {
protected:
    void showMeeting() { chooseTab("views", 3); }

    void waitForAgenda(size_t cases) {
        WindowDriver::waitFor([&] {
            return agenda().cases().size() == cases && std::ranges::none_of(agenda().cases(), &AgendaCase::isPending);
        });
        driver.waitForArchive();
    }

    Agenda& agenda() { return driver.session().agenda(); }

    /// As pasted, so in any script and any window, and without ending the entry.
    void fill(const QString& path, const QString& text) {
        auto& field = driver.find<QLineEdit>(path);
        field.selectAll();
        field.insert(text);
    }

    void enter(const QString& path, const QString& text) {
        if (auto* menu = qobject_cast<QComboBox*>(&driver.find(path))) {
            menu->setCurrentText(text);
            ASSERT_EQ(menu->currentText(), text);
            emit menu->activated(menu->currentIndex());
        } else {
            fill(path, text);
            QTest::keyClick(&driver.find(path), Qt::Key_Return);
        }
        driver.waitForArchive();
    }

    void startPresenting() {
        click("present");
        WindowDriver::waitFor([&] { return !slide().isEmpty(); });
        driver.waitForArchive();
    }

    void pressOnScreen(Qt::Key key) {
        QTest::keyClick(&driver.find("presenter"), key);
        driver.waitForArchive();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    QString slide() { return driver.find("presenter").accessibleDescription().replace(QChar::Nbsp, ' '); }

    /// Answers the dialog that asks where to save, and waits for the notice.
    QString saveAs(const std::string& name) {
        const QString file = QString::fromStdString(folder.path() / name);
        driver.waitForArchive();
        auto& dialog = driver.find<QFileDialog>("whereToSave");
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file);
        QMetaObject::invokeMethod(&dialog, "accept");
        waitForNotice(file);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return file;
    }

    void waitForNotice(const QString& words) {
        WindowDriver::waitFor(
            [&] { return QString::fromStdString(driver.text("problem") + driver.text("news")).contains(words); });
        driver.waitForArchive();
    }
};

inline testing::AssertionResult holds(const QString& text, const QStringList& phrases) {
    for (const QString& phrase : phrases) {
        if (!text.simplified().contains(phrase)) {
            return testing::AssertionFailure() << '"' << phrase.toStdString() << "\" is not in:\n"
                                               << text.toStdString();
        }
    }
    return testing::AssertionSuccess() << text.toStdString();
}

}  // namespace cathlens::test
