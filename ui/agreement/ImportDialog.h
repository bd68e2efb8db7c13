#pragma once

#include <QDialog>

#include "archive/ScoreImport.h"
#include "session/Session.h"

namespace cathlens {

/// Shows what importing a file's scores would do, and is accepted to have it done.
/// It deletes itself on closing.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(Session& session, const std::vector<ImportedScore>& preview, const QString& fileName, QWidget* owner);
};

}  // namespace cathlens
