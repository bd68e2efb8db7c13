#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QDialogButtonBox>
#include <QMenu>
#include <QSlider>

#include "ui/MeetingFixture.h"

namespace cathlens::test {
namespace {

template <typename... Kinds>
bool isAnyOf(const QObject* object) {
    return (... || (qobject_cast<const Kinds*>(object) != nullptr));
}

/// Not a part that Qt puts inside another control, such as a menu's list or a tab bar's arrows.
bool isControl(const QWidget* widget) {
    for (const QObject* above = widget->parent(); above; above = above->parent()) {
        if (isAnyOf<QComboBox, QAbstractItemView, QAbstractSpinBox, QTabBar, QLineEdit, QMenu>(above)) {
            return false;
        }
    }
    return isAnyOf<QAbstractButton, QComboBox, QLineEdit, QAbstractSpinBox, QSlider, QAbstractItemView, QTabBar>(
        widget);
}

/// What a screen reader would call it.
QString spokenNameOf(QWidget* control) {
    const QString spoken = QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name);
    const auto* menu = qobject_cast<QComboBox*>(control);
    return menu != nullptr && spoken == menu->currentText() ? menu->accessibleName() : spoken;
}

QStringList faultsOf(QWidget* control) {
    // OK and Cancel, lists and tabs need no tooltip.
    const bool explainsItself =
        isAnyOf<QDialogButtonBox>(control->parent()) || isAnyOf<QAbstractItemView, QTabBar>(control);
    const auto* button = qobject_cast<QAbstractButton*>(control);
    // Tab reaches the chosen one of a group, and the arrows the others.
    const bool isInGroup = button != nullptr && (button->autoExclusive() || button->group() != nullptr);
    QStringList faults{control->toolTip().isEmpty() && !explainsItself ? "tooltip" : "",
                       spokenNameOf(control).isEmpty() ? "name" : "",
                       (control->focusPolicy() & Qt::TabFocus) == 0 && !isInGroup ? "place in the tab order" : ""};
    faults.removeAll("");
    return faults;
}

using Controls = WithMeeting;

TEST_F(Controls, EachHasATooltipANameAndAPlaceInTheTabOrder) {
    openStudy("A");
    nameSides();
    driver.session().desk().edit([](Assessment& reading) {
        reading = {.kind = Assessment::Kind::worksheet, .worksheet = {.lesions = {{.segments = {Segment::s6}}}}};
    });
    driver.waitForArchive();
    driver.find<QAction>("export").trigger();
    driver.choose("shareMenu", "Anonymise");
    driver.choose("archiveMenu", "Location");
    driver.click("addNode");
    driver.find<QAction>("models").trigger();
    driver.waitForArchive();

    const auto widgets = driver.window().findChildren<QWidget*>();
    EXPECT_GT(std::ranges::count_if(widgets, isControl), 150);
    for (QWidget* control : widgets | std::views::filter(isControl)) {
        const QString who = QString("%1 \"%2\" (%3) in %4")
                                .arg(control->metaObject()->className(), control->objectName(), spokenNameOf(control),
                                     control->parent()->metaObject()->className());
        EXPECT_TRUE(faultsOf(control).isEmpty())
            << who.toStdString() << " has no " << faultsOf(control).join(", ").toStdString();
    }
}

}  // namespace

}  // namespace cathlens::test
