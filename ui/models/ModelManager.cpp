#include "models/ModelManager.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

#include "common/ActivityIndicator.h"
#include "common/Theme.h"
#include "common/Widgets.h"
#include "packs/CheckpointImport.h"

namespace cathlens {
namespace {

void addButton(QBoxLayout& row, const char* objectName, const QString& text, const QString& purpose,
               std::function<void()> action) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    describe(*button, objectName, purpose);
    QObject::connect(button, &QPushButton::clicked, button, std::move(action));
    row.addWidget(button);
}

}  // namespace

ModelManager::ModelManager(Session& session, QWidget* parent)
    : QDialog(parent), session_(session), problem_(newParagraph("warning", {}, "packProblem")) {
    setObjectName("modelManager");
    setWindowTitle(tr("Models"));
    resize(720, 660);
    auto* shelf = new QWidget;
    cards_ = newLayout<QVBoxLayout>(shelf, 0, gap);

    auto* sources = new QWidget;
    auto* sourceRow = newLayout<QHBoxLayout>(sources, 0, gap);
    addButton(*sourceRow, "add", tr("Add a pack…"), tr("Install a copy of a pack's folder"), [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, tr("A pack's folder")); !folder.isEmpty()) {
            addFolder(folder.toStdString());
        }
    });
    addButton(*sourceRow, "import", tr("Import checkpoints…"),
              tr("Make a pack of a folder of SynSeq or MVL PyTorch files"), [this] { chooseCheckpoints(); });
    auto* activity = new ActivityIndicator([this] { cancel(); });
    auto* footer = newLayout<QHBoxLayout>(nullptr, 0, gap);
    footer->addWidget(sources);
    footer->addStretch();
    footer->addWidget(activity);
    addButton(*footer, "close", tr("Close"), tr("A download goes on in the background"), [this] { hide(); });

    auto* layout = newLayout<QVBoxLayout>(this, largeGap, largeGap);
    layout->addWidget(newColumnScroller(shelf), 1);
    layout->addWidget(problem_);
    layout->addLayout(footer);
    problem_->hide();

    connect(&job_, &Job::stepChanged, this, [this, activity, shelf, sources] {
        activity->present(job_.step());
        shelf->setDisabled(job_.step().has_value());
        sources->setDisabled(job_.step().has_value());
    });
    connect(&job_, &Job::failed, this, [this](const QString& message) {
        showText(*problem_, message);
        if (!isVisible()) {
            emit session_.problem(message);
        }
    });
}

void ModelManager::addFolder(const std::filesystem::path& folder) {
    apply(tr("Copying"), [folder, library = session_.packLibraries().front()](const Progress& progress) {
        addPack(readPack(folder), library, progress);
    });
}

void ModelManager::importFolder(const std::filesystem::path& folder, TrainedOn trainedOn) {
    apply(tr("Importing"), [folder, trainedOn, library = session_.packLibraries().front()](const Progress& progress) {
        importCheckpoints(findCheckpoints({folder}), cardOfImport(folder.filename(), trainedOn), library, progress);
    });
}

void ModelManager::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    if (!job_.step()) {
        apply(tr("Reading"), {});
    }
}

void ModelManager::apply(const QString& activity, Change change) {
    problem_->hide();
    job_.start(
        activity, [this, change = std::move(change), libraries = session_.packLibraries()](const Job::Context& job) {
            if (change) {
                change(job.progress);
                job.deliver([this] { session_.reloadModels(); });
            }
            // Twice, so that a damaged catalogue does not hide what is installed.
            const Shelf shelf = readShelf(libraries);
            job.deliver([this, shelf] { list(shelf, {}); });
            job.deliver([this, shelf, offers = notInstalled(readCatalogue(libraries), shelf)] { list(shelf, offers); });
        });
}

// By starting over, because the change may be too far along to stop.
void ModelManager::cancel() {
    apply(tr("Stopping"), [](const Progress& /*progress*/) {});
}

void ModelManager::list(const Shelf& shelf, const std::vector<PublishedPack>& offers) {
    clearLayout(*cards_);
    if (!offers.empty()) {
        cards_->addWidget(newLabel("heading", tr("PUBLISHED")));
    }
    for (const PublishedPack& offer : offers) {
        listOffer(offer);
    }
    cards_->addWidget(newLabel("heading", tr("INSTALLED")));
    for (const Pack& pack : shelf.packs) {
        listInstalled(pack, shelf);
    }
    for (const auto& [folder, complaint] : shelf.unreadable) {
        offerRemoval(addCard(folder.filename(), tr("cannot be read"), {complaint}), folder);
    }
    cards_->addStretch();
}

void ModelManager::listInstalled(const Pack& pack, const Shelf& shelf) {
    const std::string name = pack.folder.filename();
    QHBoxLayout& buttons = addCard(name, QString::fromStdString(useOf(pack, shelf)), cardOf(pack.manifest));
    if (!isFirstChoice(pack, shelf)) {
        addButton(buttons, "use", tr("Use"), tr("Prefer this pack to the others of its task"), [this, name] {
            apply(tr("Choosing"), [name, libraries = session_.packLibraries()](const Progress& /*progress*/) {
                preferPack(name, libraries);
            });
        });
    } else if (mustBeChosen(pack.manifest.architecture)) {
        addButton(buttons, "stop", tr("Stop using"), tr("Give its step back to the anatomy pack"), [this, name] {
            apply(tr("Choosing"), [name, libraries = session_.packLibraries()](const Progress& /*progress*/) {
                stopPreferring(name, libraries);
            });
        });
    }
    offerRemoval(buttons, pack.folder);
}

void ModelManager::listOffer(const PublishedPack& offer) {
    addButton(addCard(offer.card.name, tr("regressor, not installed"), cardOf(offer)), "install",
              tr("Download and install"), tr("Nothing about you or your studies is sent"), [this, offer] {
                  apply(tr("Connecting"),
                        [offer, library = session_.packLibraries().front()](const Progress& progress) {
                            installPublished(offer, library, progress);
                        });
              });
}

QHBoxLayout& ModelManager::addCard(const std::string& name, const QString& status,
                                   const std::vector<std::string>& lines) {
    auto* card = new QFrame;
    card->setObjectName(QString::fromStdString(name));
    card->setProperty("role", "card");
    auto* title = newLayout<QHBoxLayout>(nullptr, 0, gap);
    title->addWidget(newLabel("strong", QString::fromStdString(name)));
    title->addWidget(newLabel("note", status, "status"), 1);
    auto* layout = newLayout<QVBoxLayout>(card, largeGap, smallGap);
    layout->addLayout(title);
    for (const std::string& line : lines) {
        layout->addWidget(newParagraph(&line == lines.data() ? "" : "note", QString::fromStdString(line)));
    }
    cards_->addWidget(card);
    return *title;
}

void ModelManager::offerRemoval(QHBoxLayout& buttons, const std::filesystem::path& folder) {
    if (folder.parent_path() != session_.packLibraries().front()) {
        return;
    }
    const auto remove = [this, folder] {
        apply(tr("Removing"),
              [folder](const Progress& /*progress*/) { removePack(folder.filename(), folder.parent_path()); });
    };
    addButton(buttons, "remove", tr("Remove…"), tr("Delete this pack"), [this, folder, remove] {
        confirm(*this, tr("Remove the pack \"%1\"? The scores that it gave stay saved.").arg(folder.filename().c_str()),
                tr("Remove"), remove);
    });
}

void ModelManager::chooseCheckpoints() {
    const QString folder = QFileDialog::getExistingDirectory(this, tr("A folder of left and right checkpoints"));
    if (folder.isEmpty()) {
        return;
    }
    QMessageBox& box = newMessageBox(
        *this, windowTitle(),
        tr("What were these checkpoints trained on? Only weights trained on patients are run on patients."));
    for (const auto& [answer, trainedOn] :
         {std::pair{tr("Patients"), TrainedOn::patients}, {tr("Simulated studies"), TrainedOn::simulation}}) {
        connect(box.addButton(answer, QMessageBox::ActionRole), &QPushButton::clicked, this,
                std::bind_front(&ModelManager::importFolder, this, folder.toStdString(), trainedOn));
    }
    box.open();
}

}  // namespace cathlens
