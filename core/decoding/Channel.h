#pragma once

#include <chrono>
#include <span>
#include <stdexcept>
#include <string>

namespace cathlens {

/// The other end has gone, or did not answer in time.
class ChannelBroken : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Whole messages over a stream socket, which it owns.
class Channel {
public:
    /// Zero patience waits for ever.
    Channel(int socket, std::chrono::milliseconds patience);
    ~Channel();
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    void send(std::string_view message) const;
    [[nodiscard]] std::string receive() const;
    /// Without a copy. False, and the message is dropped, if it is of another length.
    [[nodiscard]] bool receiveInto(std::span<char> bytes) const;
    /// From any thread. A wait in another, and every later one, ends with ChannelBroken.
    void interrupt() const;

private:
    [[nodiscard]] size_t receiveLength() const;
    void sendAll(std::string_view bytes) const;
    void receiveAll(std::span<char> bytes) const;

    int socket_;
};

}  // namespace cathlens
