#pragma once

class QWidget;

namespace cathlens {

/// Lists the mouse gestures, and the keys of every action in `window`, so that the list cannot fall out of date.
void showShortcutList(QWidget& window);

}  // namespace cathlens
