#include "exchange/PacsNode.h"

#include <QRegularExpression>

#include "exchange/ErrandJson.h"
#include "files/JsonFile.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

bool fits(const std::string& text, const char* pattern) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern))
        .match(QString::fromStdString(text))
        .hasMatch();
}

auto positionOf(std::vector<PacsNode>& nodes, const std::string& name) {
    const auto found = std::ranges::find(nodes, name, &PacsNode::name);
    return found != nodes.end() ? found : throw InputError(translated("No PACS named \"{}\" is set up.", name));
}

void writeNodes(const std::filesystem::path& file, const std::vector<PacsNode>& nodes) {
    writeFile(file, nlohmann::json(nodes).dump(2) + '\n');
}

}  // namespace

void requireUsable(const PacsNode& node) {
    const auto isPort = [](int port) { return port >= 1 && port <= 65535; };
    const auto isTitle = [](const std::string& title) { return fits(title, R"((?! )[ -\[\]-~]{1,16})"); };
    refuseIf(!fits(node.name, R"(\S.{0,63})"), translated("Give the PACS a name, of up to 64 characters."));
    refuseIf(!fits(node.host, R"([\w.-]{1,253})"),
             translated("The host is a name or an IPv4 address, without a port."));
    refuseIf(!isPort(node.port) || !isPort(node.ownPort), translated("A port is a number from 1 to 65535."));
    refuseIf(!isTitle(node.title) || !isTitle(node.ownTitle),
             translated("An AE title has 1 to 16 plain characters, and no backslash."));
    refuseIf(node.timeoutSeconds < 1 || node.timeoutSeconds > 3600,
             translated("The time-out is from 1 to 3600 seconds."));
    refuseIf(node.certificate.empty() != node.key.empty(),
             translated("Give this workstation's certificate and its key, or neither."));
    refuseIf(!node.tls && (!node.authority.empty() || !node.certificate.empty()),
             translated("Certificates are used only with TLS."));
    refuseIf(
        node.tls && node.moves && (node.certificate.empty() || node.authority.empty()),
        translated(
            "With TLS, C-MOVE needs a certificate and key for this workstation, and the authority whose callers it "
            "accepts."));
}

std::vector<PacsNode> readNodes(const std::filesystem::path& file) {
    if (!std::filesystem::exists(file)) {
        return {};
    }
    return readJsonFile(file, 1, [](const nlohmann::json& document) { return document.get<std::vector<PacsNode>>(); });
}

void saveNode(const std::filesystem::path& file, const PacsNode& node) {
    requireUsable(node);
    std::vector<PacsNode> nodes = readNodes(file);
    const auto earlier = std::ranges::find(nodes, node.name, &PacsNode::name);
    (earlier == nodes.end() ? nodes.emplace_back() : *earlier) = node;
    writeNodes(file, nodes);
}

void removeNode(const std::filesystem::path& file, const std::string& name) {
    std::vector<PacsNode> nodes = readNodes(file);
    nodes.erase(positionOf(nodes, name));
    writeNodes(file, nodes);
}

PacsNode nodeNamed(const std::filesystem::path& file, const std::string& name) {
    std::vector<PacsNode> nodes = readNodes(file);
    return *positionOf(nodes, name);
}

}  // namespace cathlens
