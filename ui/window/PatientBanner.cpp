#include "window/PatientBanner.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QPushButton>

#include "common/ElidingLabel.h"
#include "common/Theme.h"
#include "common/Widgets.h"
#include "imaging/Labels.h"

namespace cathlens {
namespace {

QString detailsOf(const Study& study) {
    const auto age = ageOfPatient(study);
    const QString id = QString::fromStdString(study.identity.patientId);
    // The most important first, since a narrow window cuts the end off.
    QStringList details{study.simulated ? PatientBanner::tr("SIMULATED") : "",
                        id.isEmpty() ? "" : PatientBanner::tr("ID %1").arg(id),
                        QString::fromStdString(dateLabel(study.date)), age ? PatientBanner::tr("%1 y").arg(*age) : "",
                        QString::fromStdString(study.sex)};
    details.removeAll("");
    return details.join("   ");
}

QPushButton* newClipJoiner(Session& session) {
    auto* join = new QPushButton(PatientBanner::tr("Join the clips"));
    describe(*join, "joinClips",
             PatientBanner::tr("Clips do not say whose they are. Join them only if all are of one patient's study."));
    join->hide();
    QObject::connect(join, &QPushButton::clicked, &session, &Session::joinClips);
    QObject::connect(&session, &Session::studyChanged, join, [&session, join] {
        join->setVisible(!session.study().runs.empty() && isOfClips(session.study()) &&
                         std::ranges::count_if(session.found().studies, isOfClips) > 1);
    });
    return join;
}

}  // namespace

PatientBanner::PatientBanner(Session& session) {
    QLabel* name = new ElidingLabel("strong", "patientName");
    QLabel* details = new ElidingLabel("note", "patientDetails");
    auto* studies = new QComboBox;
    describe(*studies, "studies", tr("The open studies"));
    studies->setFixedWidth(96);
    studies->view()->setMinimumWidth(400);
    // On two lines, so that a long name and its ID both fit a laptop.
    auto* patient = newLayout<QVBoxLayout>(nullptr, 0, 0);
    patient->addWidget(name);
    patient->addWidget(details);
    auto* layout = newLayout<QHBoxLayout>(this, 0, largeGap);
    layout->addStretch();
    layout->addWidget(studies);
    layout->addWidget(newClipJoiner(session));
    layout->addLayout(patient);
    layout->addStretch();
    setMinimumWidth(1);
    studies->hide();

    connect(studies, &QComboBox::activated, &session,
            [&session](int index) { session.showStudy(static_cast<size_t>(index)); });
    connect(&session, &Session::studiesChanged, this, [&session, studies] {
        studies->clear();
        for (const Study& study : session.found().studies) {
            studies->addItem(QString::fromStdString(studyLabel(study)));
        }
        studies->setVisible(studies->count() > 1);
    });
    connect(&session, &Session::studyChanged, this, [&session, studies, name, details] {
        // The closed menu only counts, since the name stands beside it.
        const auto& all = session.found().studies;
        const auto current = std::ranges::find(all, session.study().identity, &Study::identity);
        studies->setPlaceholderText(tr("%1 of %2").arg(current - all.begin() + 1).arg(all.size()));
        studies->setCurrentIndex(-1);
        name->setText(QString::fromStdString(session.study().runs.empty() ? "" : ownerLabel(session.study())));
        details->setText(detailsOf(session.study()));
    });
}

}  // namespace cathlens
