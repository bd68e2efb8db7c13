#pragma once

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>

#include "packs/Card.h"
#include "session/Session.h"

namespace cathlens {

/// The installed packs and the published ones, with their cards. A download goes on while it is closed.
class ModelManager : public QDialog {
    Q_OBJECT

public:
    ModelManager(Session& session, QWidget* parent);

    void addFolder(const std::filesystem::path& folder);
    void importFolder(const std::filesystem::path& folder, TrainedOn trainedOn);

protected:
    void showEvent(QShowEvent* event) override;

private:
    using Change = std::function<void(const Progress&)>;

    /// Off the GUI thread. Then lists the packs again and, if there was a change, has the study analysed with them.
    void apply(const QString& activity, Change change);
    void cancel();
    void list(const Shelf& shelf, const std::vector<PublishedPack>& offers);
    void listInstalled(const Pack& pack, const Shelf& shelf);
    void listOffer(const PublishedPack& offer);
    QHBoxLayout& addCard(const std::string& name, const QString& status, const std::vector<std::string>& lines);
    /// Only for the user's own packs.
    void offerRemoval(QHBoxLayout& buttons, const std::filesystem::path& folder);
    void chooseCheckpoints();

    Session& session_;
    QVBoxLayout* cards_ = nullptr;
    QLabel* problem_;
    Job job_;
};

}  // namespace cathlens
