#pragma once

class QApplication;

namespace cathlens {

/// The one spacing scale, in logical pixels.
inline constexpr int smallGap = 4;
inline constexpr int gap = 8;
inline constexpr int largeGap = 12;

void applyTheme(QApplication& application);

}  // namespace cathlens
