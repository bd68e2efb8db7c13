#include "common/Theme.h"

#include <QApplication>
#include <QFile>
#include <QFont>
#include <QPalette>
#include <QProxyStyle>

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
};

}  // namespace

void applyTheme(QApplication& application) {
    QApplication::setStyle(new Behaviour);
    QFont font({"Ubuntu", "sans-serif"});
    font.setPixelSize(13);
    QApplication::setFont(font);

    QPalette palette(QColor(0x272B30), QColor(0x141618));
    const auto set = [&](std::initializer_list<QPalette::ColorRole> roles, QRgb colour) {
        for (const auto role : roles) {
            palette.setColor(role, QColor(colour));
        }
    };
    set({QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}, 0xE4E7EA);
    set({QPalette::PlaceholderText}, 0x9AA2AA);
    set({QPalette::BrightText}, 0xF2B84B);  // Warnings and lesions.
    set({QPalette::Highlight, QPalette::Accent}, 0x4DB5F0);
    set({QPalette::Dark}, 0x1C4059);  // Behind a chosen button.
    set({QPalette::Mid}, 0x3A4047);
    set({QPalette::AlternateBase, QPalette::ToolTipBase}, 0x1E2125);
    set({QPalette::Base, QPalette::HighlightedText}, 0x0E1012);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, QColor(0x687078));
    }
    QApplication::setPalette(palette);

    if (QFile sheet(":/theme.qss"); sheet.open(QIODevice::ReadOnly)) {
        application.setStyleSheet(sheet.readAll());
    }
}

}  // namespace cathlens
