#include "window/ShortcutList.h"

#include <QAction>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>

#include "common/Theme.h"
#include "common/Widgets.h"

namespace cathlens {

void showShortcutList(QWidget& window) {
    auto* dialog = new QDialog(&window);
    dialog->setObjectName("shortcuts");
    dialog->setWindowTitle(QObject::tr("Mouse and keys"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    std::vector<std::pair<QString, QString>> rows;
    const auto add = [&rows](const QString& input, const QString& effect) { rows.emplace_back(input, effect); };
    add(QObject::tr("Left drag"), QObject::tr("Brightness and contrast, or the chosen tool"));
    add(QObject::tr("Middle drag"), QObject::tr("Pan"));
    add(QObject::tr("Right drag"), QObject::tr("Zoom"));
    add(QObject::tr("Wheel"), QObject::tr("Step through the frames"));
    add(QObject::tr("Double-click"), QObject::tr("Enlarge a pane, and back"));
    add(QObject::tr("Click on the ECG"), QObject::tr("Go to that moment"));
    add(QObject::tr("Shift drag"), QObject::tr("On the timeline: loop over that part"));
    for (const QAction* action : window.findChildren<QAction*>()) {
        if (!action->shortcut().isEmpty()) {
            add(action->shortcut().toString(QKeySequence::NativeText), action->text());
        }
    }

    // In two columns, to fit a laptop.
    auto* table = newLayout<QGridLayout>(dialog, 2 * largeGap, smallGap);
    table->setHorizontalSpacing(2 * largeGap);
    const int inColumn = (static_cast<int>(rows.size()) + 1) / 2;
    for (int index = 0; const auto& [input, effect] : rows) {
        table->addWidget(newLabel("strong", input), index % inColumn, index / inColumn * 2);
        table->addWidget(newLabel("", effect), index % inColumn, index / inColumn * 2 + 1);
        ++index;
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    const QString about = QObject::tr("CathLens %1 is research software, not a medical device.");
    table->addWidget(newLabel("note", about.arg(QCoreApplication::applicationVersion())), inColumn, 0, 1, 3);
    table->addWidget(buttons, inColumn, 3);
    dialog->open();
}

}  // namespace cathlens
