#pragma once

#include <QRegularExpression>

namespace cathlens {

/// Names that differ only in case, spacing or a closing full stop are one reader's.
inline QString readerKey(const QString& name) {
    const QString key = name.normalized(QString::NormalizationForm_KC).simplified().toCaseFolded();
    return key.chopped(key.size() > 1 && key.endsWith(u'.') ? 1 : 0);
}

/// The same for a study's name, and without a number's leading zeros, which spreadsheets drop.
inline QString studyKey(const QString& name) {
    static const QRegularExpression leadingZeros(R"(^0+(?=\d+$))");
    return readerKey(name).remove(leadingZeros);
}

}  // namespace cathlens
