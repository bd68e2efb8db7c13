#pragma once

#include <QCoreApplication>

namespace cathlens {

/// Has `tr` look in the catalogue that core/ uses, and Qt's own dialogs follow if there is one for the language.
void installTranslator(QCoreApplication& application);

}  // namespace cathlens
