#pragma once

#include <QFrame>
#include <QLabel>

namespace cathlens {

/// A bar across the window, which stays until it is dismissed or hidden.
class Notice : public QFrame {
    Q_OBJECT

public:
    /// `kind` is its label's object name, and chooses its colour in the theme.
    explicit Notice(const char* kind);

    void say(const QString& message);

private:
    QLabel* text_;
};

}  // namespace cathlens
