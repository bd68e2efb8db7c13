#include "window/Header.h"

#include <QAction>

#include "common/ActivityIndicator.h"
#include "common/Theme.h"
#include "common/Widgets.h"
#include "session/Reporter.h"
#include "studies/ReaderControls.h"
#include "window/PatientBanner.h"

namespace cathlens {
namespace {

QWidget* newActivity(Session& session) {
    Job& reporting = session.reporter().job();
    auto* activity =
        new ActivityIndicator([&session, &reporting] { reporting.step() ? reporting.cancel() : session.cancel(); });
    const auto showActivity = [&session, &reporting, activity] {
        activity->present(reporting.step() ? reporting.step() : session.activity());
    };
    QObject::connect(&session, &Session::activityChanged, activity, showActivity);
    QObject::connect(&reporting, &Job::stepChanged, activity, showActivity);
    return activity;
}

QWidget* newDeviceLabel(Session& session) {
    QLabel* device = newLabel("note", {}, "device");
    QObject::connect(&session, &Session::deviceKnown, device, [device](Device inUse) {
        device->setText(inUse == Device::cuda ? Header::tr("GPU") : Header::tr("CPU"));
        device->setToolTip(inUse == Device::cuda ? Header::tr("The models run on the NVIDIA graphics card")
                                                 : Header::tr("The models run on the processor"));
    });
    return device;
}

}  // namespace

Header::Header(Session& session, QMenu* openMenu, const QList<QAction*>& tools)
    : reader_(new ReaderControls(session.desk())) {
    setObjectName("header");
    setProperty("role", "bar");
    tabs_->setObjectName("views");
    for (const QString& title : {tr("Studies"), tr("Review"), tr("Agreement"), tr("Meeting")}) {
        tabs_->addTab(title);
    }
    tabs_->setFocusPolicy(Qt::TabFocus);
    tabs_->setUsesScrollButtons(false);
    choose(Page::review);

    QToolButton* opener = newToolButton(new QAction(icon("open"), tr("Open"), this));
    opener->setMenu(openMenu);
    opener->setPopupMode(QToolButton::InstantPopup);
    opener->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    auto* banner = new PatientBanner(session);
    QSizePolicy keepsItsPlace = banner->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    banner->setSizePolicy(keepsItsPlace);

    auto* layout = newLayout<QHBoxLayout>(this, 0, gap);
    layout->setContentsMargins(gap, 0, gap, 0);
    layout->addWidget(opener);
    layout->addWidget(tabs_);
    layout->addWidget(banner, 1);
    layout->addWidget(newActivity(session));
    layout->addWidget(newLabel("note", tr("Research use only")));
    layout->addWidget(reader_);
    layout->addWidget(newDeviceLabel(session));
    for (QAction* tool : tools) {
        layout->addWidget(newToolButton(tool));
    }

    // The meeting's forms are of another patient than the study in Review.
    connect(tabs_, &QTabBar::currentChanged, banner, [this, banner] { banner->setVisible(page() != Page::meeting); });
    connect(tabs_, &QTabBar::currentChanged, this, &Header::pageChosen);
    connect(reader_, &ReaderControls::named, this, &Header::readerNamed);
}

void Header::askForName() {
    reader_->setFocus();
}

}  // namespace cathlens
