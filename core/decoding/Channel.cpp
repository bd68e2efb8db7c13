#include "decoding/Channel.h"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cstdint>

#include "imaging/Limits.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

using Length = std::array<char, sizeof(std::uint32_t)>;

constexpr std::uint32_t longestMessage = 2U * largestFrameSide * largestFrameSide;

size_t transferred(ssize_t result) {
    if (result > 0) {
        return static_cast<size_t>(result);
    }
    if (result < 0 && errno == EINTR) {
        return 0;
    }
    throw ChannelBroken(result < 0 && errno == EAGAIN ? translated("took too long") : translated("stopped"));
}

}  // namespace

Channel::Channel(int socket, std::chrono::milliseconds patience) : socket_(socket) {
    const timeval limit{.tv_sec = patience.count() / 1000, .tv_usec = patience.count() % 1000 * 1000};
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    const int roomForAFrame = 2'200'000;  // Or the two ends would take turns a dozen times over each.
    setsockopt(socket_, SOL_SOCKET, SO_SNDBUF, &roomForAFrame, sizeof roomForAFrame);
}

Channel::~Channel() {
    close(socket_);
}

void Channel::send(std::string_view message) const {
    const auto length = std::bit_cast<Length>(static_cast<std::uint32_t>(message.size()));
    sendAll({length.data(), length.size()});
    sendAll(message);
}

std::string Channel::receive() const {
    std::string message(receiveLength(), '\0');
    receiveAll(message);
    return message;
}

bool Channel::receiveInto(std::span<char> bytes) const {
    const size_t length = receiveLength();
    std::string dropped(length == bytes.size() ? 0 : length, '\0');
    receiveAll(length == bytes.size() ? bytes : std::span(dropped));
    return length == bytes.size();
}

void Channel::interrupt() const {
    shutdown(socket_, SHUT_RDWR);
}

size_t Channel::receiveLength() const {
    Length bytes{};
    receiveAll(bytes);
    const auto length = std::bit_cast<std::uint32_t>(bytes);
    return length <= longestMessage ? length : throw ChannelBroken(translated("gave a garbled answer"));
}

void Channel::sendAll(std::string_view bytes) const {
    while (!bytes.empty()) {
        bytes.remove_prefix(transferred(::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL)));
    }
}

void Channel::receiveAll(std::span<char> bytes) const {
    while (!bytes.empty()) {
        bytes = bytes.subspan(transferred(recv(socket_, bytes.data(), bytes.size(), 0)));
    }
}

}  // namespace cathlens
