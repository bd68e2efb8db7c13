#include "window/RecentStudies.h"

#include "common/Widgets.h"
#include "imaging/Labels.h"

namespace cathlens {
namespace {

/// A list of lists, each a label and then its paths.
const char* const key = "recent/studies";
constexpr qsizetype mostRemembered = 10;

}  // namespace

RecentStudies::RecentStudies(Session& session, QWidget* owner) : QMenu(tr("Recent"), owner), session_(session) {
    setObjectName("recent");
    connect(&session, &Session::opened, this, &RecentStudies::remember);
    connect(this, &QMenu::aboutToShow, this, &RecentStudies::refill);
}

void RecentStudies::remember(const std::vector<std::filesystem::path>& paths) {
    const size_t others = session_.found().studies.size() - 1;
    const QString label = QString::fromStdString(studyLabel(session_.study()));
    QStringList entry{others == 0 ? label : tr("%1, and %2 more").arg(label, QString::number(others))};
    for (const std::filesystem::path& path : paths) {
        entry << QString::fromStdString(std::filesystem::absolute(path).lexically_normal());
    }
    // Every disc has the same path, and the earlier patient's name must not lead to the next one's.
    auto entries = session_.preferences().value(key, QVariantList());
    entries.removeIf([&](const QVariant& earlier) { return earlier.toStringList().mid(1) == entry.mid(1); });
    entries.prepend(entry);
    session_.preferences().set(key, entries.mid(0, mostRemembered));
}

void RecentStudies::refill() {
    clear();
    const auto entries = session_.preferences().value(key, QVariantList());
    for (const QVariant& stored : entries) {
        const QStringList entry = stored.toStringList();
        addAction(menuText(entry.value(0)), this, [this, entry] { emit chosen(entry.mid(1)); });
    }
    addSeparator();
    addAction(entries.isEmpty() ? tr("Nothing has been opened yet") : tr("Clear this list"), this, [this] {
        session_.preferences().set(key, QVariantList());
    })->setEnabled(!entries.isEmpty());
}

}  // namespace cathlens
