#include "studies/ReaderControls.h"

#include <QLineEdit>

#include "common/Theme.h"
#include "common/Widgets.h"

namespace cathlens {

ReaderControls::ReaderControls(Desk& desk) {
    auto* name = new QLineEdit;
    describe(*name, "reader", tr("Your name or initials, which sign your readings"));
    name->setPlaceholderText(tr("Reader"));
    name->setMaxLength(80);
    name->setFixedWidth(96);
    setFocusProxy(name);

    QAction* blind =
        newAction(*this, "blind", tr("Blind mode: hide results and other readings until you sign"), tr("Ctrl+B"));
    blind->setCheckable(true);
    QToolButton* button = newToolButton(blind);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    auto* layout = newLayout<QHBoxLayout>(this, 0, smallGap);
    layout->addWidget(name);
    layout->addWidget(button);

    const auto refresh = [&desk, name, blind] {
        const Reader& reader = desk.reader();
        name->setText(reader.name);
        blind->setChecked(reader.blind);
        const QString whileBlind = reader.round == Round::second ? tr("Blind, round 2") : tr("Blind");
        blind->setIconText(reader.blind ? whileBlind : tr("Not blind"));
    };
    connect(name, &QLineEdit::editingFinished, &desk, [&desk, name] { desk.setName(name->text()); });
    connect(name, &QLineEdit::returnPressed, this, &ReaderControls::named);
    connect(blind, &QAction::triggered, &desk, &Desk::setBlind);
    connect(&desk, &Desk::readerChanged, this, refresh);
    refresh();
}

}  // namespace cathlens
