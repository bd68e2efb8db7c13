#include "export/ExportDialog.h"

#include <QDateTime>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>

#include "common/ActivityIndicator.h"
#include "common/Theme.h"
#include "common/Widgets.h"
#include "imaging/Labels.h"

namespace cathlens {
namespace {

const char* const folderKey = "export/folder";
const char* const videoKey = "export/video";
const char* const overlaysKey = "export/overlays";

QString detailsOf(const Study& study) {
    const QString id = QString::fromStdString(study.identity.patientId);
    return QString::fromStdString(studyLabel(study)) + (id.isEmpty() ? "" : ExportDialog::tr(", ID %1").arg(id));
}

}  // namespace

ExportDialog::ExportDialog(Session& session, CinePane& pane, const ShownFrame& shown)
    : QDialog(pane.window()),
      session_(session),
      request_{.scene = pane.scene(),
               .frame = shown.index,
               .maskFrame = shown.maskIndex,
               .withEcg = !pane.ecgArea().isEmpty()},
      details_(detailsOf(pane.run() ? session.study() : session.prior().study())),
      problem_(newParagraph("warning", {}, "exportProblem")) {
    if (pane.run()) {
        request_.findings = session.findings();
    } else {
        request_.scene.warnings << session.prior().title();
    }
    setObjectName("exporter");
    setWindowTitle(tr("Export run %1").arg(request_.scene.index + 1));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(460);

    auto* picture = new QRadioButton(tr("Frame %1, as PNG").arg(shown.index + 1));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* save = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    auto* activity = new ActivityIndicator([this] { job_.cancel(); });
    auto* layout = newLayout<QVBoxLayout>(this, 2 * largeGap, gap);
    layout->addWidget(picture);
    layout->addWidget(video_);
    layout->addSpacing(gap);
    layout->addWidget(newLabel("heading", tr("INCLUDE")));
    layout->addWidget(overlays_);
    layout->addWidget(patient_);
    layout->addWidget(
        newParagraph("note", tr("Text that is burned into the pixels stays. Look for it before you share the file.")));
    layout->addSpacing(gap);
    layout->addLayout(newFileRow());
    layout->addWidget(problem_);
    layout->addWidget(activity);
    layout->addWidget(buttons);

    describe(*picture, "picture", tr("Export the frame that is shown, as a picture"));
    describe(*video_, "video", tr("Export the whole run, as a video"));
    describe(*overlays_, "overlays", tr("Include what is drawn over the picture"));
    describe(*patient_, "details", tr("Write the patient's name, ID and the date beneath the picture"));
    save->setObjectName("save");
    const Preferences& preferences = session.preferences();
    (preferences.value(videoKey, false) ? video_ : picture)->setChecked(true);
    overlays_->setChecked(preferences.value(overlaysKey, true));
    // Neither the name nor the time is the patient's.
    const QString name = QString("run-%1-%2.%3")
                             .arg(request_.scene.index + 1)
                             .arg(QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss"), extension());
    file_->setText(QDir(preferences.value(folderKey, QDir::homePath())).filePath(name));
    problem_->hide();

    connect(video_, &QRadioButton::toggled, this, [this] { file_->setText(file()); });
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::start);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&job_, &Job::failed, this, [this](const QString& message) { showText(*problem_, message); });
    connect(&job_, &Job::stepChanged, this, [this, activity, save] {
        activity->present(job_.step());
        save->setEnabled(!job_.step());
    });
}

QLayout* ExportDialog::newFileRow() {
    describe(*file_, "file", tr("The file to write"));
    auto* browse = newButton(tr("Choose…"), "browse", tr("Choose the file to write"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString chosen = QFileDialog::getSaveFileName(this, windowTitle(), file(), "*." + extension(), nullptr,
                                                            QFileDialog::DontConfirmOverwrite);
        if (!chosen.isEmpty()) {
            file_->setText(chosen);
        }
    });
    auto* row = newLayout<QHBoxLayout>(nullptr, 0, gap);
    row->addWidget(file_, 1);
    row->addWidget(browse);
    return row;
}

QString ExportDialog::file() const {
    static const QRegularExpression ending(R"(\.(png|mp4)$)", QRegularExpression::CaseInsensitiveOption);
    return QDir::home().filePath(file_->text().trimmed().remove(ending) + '.' + extension());
}

void ExportDialog::start() {
    ExportRequest request = request_;
    request.file = file().toStdString();
    request.frame = video_->isChecked() ? std::nullopt : request.frame;
    request.withOverlays = overlays_->isChecked();
    // Asked for each time, and never remembered.
    request.patientDetails = patient_->isChecked() ? std::optional(details_) : std::nullopt;

    Preferences& preferences = session_.preferences();
    preferences.set(folderKey, QFileInfo(file()).path());
    preferences.set(videoKey, video_->isChecked());
    preferences.set(overlaysKey, overlays_->isChecked());
    problem_->hide();
    job_.start(tr("Exporting"), [this, request, &frames = session_.frames()](const Job::Context& job) {
        exportScene(request, frames, job.progress);
        job.deliver([this, written = request.file] {
            emit session_.news(tr("Exported to %1.").arg(written.c_str()));
            accept();
        });
    });
}

}  // namespace cathlens
