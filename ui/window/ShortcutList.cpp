#include "window/ShortcutList.h"

#include <QAction>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

#include "common/Theme.h"
#include "common/Widgets.h"

namespace cathlens {

void showShortcutList(QWidget& window) {
    auto* dialog = new QDialog(&window);
    dialog->setObjectName("shortcuts");
    dialog->setWindowTitle(QObject::tr("Mouse and keys"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* form = newLayout<QFormLayout>(dialog, 2 * largeGap, smallGap);
    form->setHorizontalSpacing(2 * largeGap);
    const auto add = [form](const QString& input, const QString& effect) {
        form->addRow(newLabel("strong", input), newLabel("", effect));
    };
    add(QObject::tr("Left drag"), QObject::tr("Brightness and contrast"));
    add(QObject::tr("Middle drag"), QObject::tr("Pan"));
    add(QObject::tr("Right drag"), QObject::tr("Zoom"));
    add(QObject::tr("Wheel"), QObject::tr("Step through the frames"));
    add(QObject::tr("Double-click"), QObject::tr("Enlarge a pane, and back"));
    for (const QAction* action : window.findChildren<QAction*>()) {
        if (!action->shortcut().isEmpty()) {
            add(action->shortcut().toString(QKeySequence::NativeText), action->text());
        }
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    form->addRow(buttons);
    dialog->open();
}

}  // namespace cathlens
