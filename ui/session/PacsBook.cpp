#include "session/PacsBook.h"

#include "errors/InputError.h"
#include "files/Files.h"

namespace cathlens {
namespace {

std::vector<PacsNode> readOrAdvise(const std::filesystem::path& file) try {
    return readNodes(file);
} catch (const InputError& error) {
    const QString advice = PacsBook::tr(
        "The list of PACS cannot be read: %1. Adding a PACS begins a new list, and keeps this file beside it.");
    throw InputError(advice.arg(error.what()).toStdString());
}

void makeWayForNewList(const std::filesystem::path& file) try { readNodes(file); } catch (const InputError&) {
    setAside(file);
}

}  // namespace

PacsBook::PacsBook(std::filesystem::path file) : file_(std::move(file)) {
    refresh();
}

void PacsBook::refresh() {
    apply([] {});
}

void PacsBook::save(const PacsNode& node, const std::string& before) {
    apply([this, node, before] {
        requireUsable(node);
        makeWayForNewList(file_);
        saveNode(file_, node);
        if (!before.empty() && before != node.name) {
            removeNode(file_, before);
        }
    });
}

void PacsBook::remove(const std::string& name) {
    apply([this, name] { removeNode(file_, name); });
}

void PacsBook::apply(std::function<void()> change) {
    worker_.post([this, change = std::move(change)] {
        std::function<void()> reply;
        try {
            change();
            reply = [this, nodes = readOrAdvise(file_)] {
                nodes_ = nodes;
                emit changed();
            };
        } catch (const std::exception& error) {
            reply = [this, message = QString(error.what())] { emit failed(message); };
        }
        QMetaObject::invokeMethod(this, reply, Qt::QueuedConnection);
    });
}

}  // namespace cathlens
