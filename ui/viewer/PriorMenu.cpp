#include "viewer/PriorMenu.h"

#include <QFileDialog>

#include "common/Widgets.h"
#include "imaging/Labels.h"
#include "imaging/Pairing.h"

namespace cathlens {

PriorMenu::PriorMenu(Session& session, QWidget* owner) : QMenu(owner), session_(session) {
    setObjectName("priors");
    connect(this, &QMenu::aboutToShow, this, &PriorMenu::refill);
}

void PriorMenu::refill() {
    clear();
    for (const Study& study : session_.found().studies) {
        if (study.identity != session_.study().identity && areOfOnePatient(study, session_.study())) {
            addAction(menuText(QString::fromStdString(studyLabel(study))), this,
                      [this, study] { session_.prior().show(study); });
        }
    }
    addSeparator();
    const auto open = [this](const QString& path) {
        if (!path.isEmpty()) {
            session_.prior().open({path.toStdString()});
        }
    };
    addAction(tr("From a folder…"), this, [this, open] {
        open(QFileDialog::getExistingDirectory(parentWidget(), tr("Open the prior study's folder")));
    });
    addAction(tr("From a ZIP archive or a file…"), this,
              [this, open] { open(QFileDialog::getOpenFileName(parentWidget(), tr("Open the prior study"))); });
    addSeparator();
    addAction(tr("Stop comparing"), this, [this] {
        session_.prior().show({});
    })->setEnabled(!session_.prior().study().runs.empty());
}

}  // namespace cathlens
