#include "common/Theme.h"

#include <QApplication>
#include <QFile>
#include <QFont>
#include <QPalette>
#include <QProxyStyle>

#include "common/Widgets.h"

namespace cathlens {
namespace {

class Behaviour : public QProxyStyle {
public:
    Behaviour() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        switch (hint) {
            case SH_Slider_AbsoluteSetButtons:  // A click on the scrubber goes to that frame, as in every player.
                return Qt::LeftButton;
            case SH_ComboBox_AllowWheelScrolling:  // Scrolling past an answer must not change it.
            case SH_DialogButtonBox_ButtonsHaveIcons:
                return 0;
            default:
                return QProxyStyle::styleHint(hint, option, widget, result);
        }
    }

    // Fusion's own arrows in a file dialog are black.
    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        switch (which) {
            case SP_ArrowBack:
                return icon("back");
            case SP_ArrowForward:
                return icon("forward");
            case SP_FileDialogToParent:
                return icon("up");
            default:
                return QProxyStyle::standardIcon(which, option, widget);
        }
    }
};

}  // namespace

void applyTheme(QApplication& application) {
    QApplication::setStyle(new Behaviour);
    QApplication::setFont(standardFont());
    QApplication::setPalette(screenPalette());
    if (QFile sheet(":/theme.qss"); sheet.open(QIODevice::ReadOnly)) {
        application.setStyleSheet(sheet.readAll());
    }
}

}  // namespace cathlens
