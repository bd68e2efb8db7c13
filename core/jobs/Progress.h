#pragma once

#include <exception>
#include <functional>
#include <stop_token>
#include <string>

namespace cathlens {

class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "Cancelled"; }
};

struct ProgressStep {
    std::string activity;
    int done = 0;
    int total = 0;
};

/// How long work tells its owner where it is, and learns that it should stop.
class Progress {
public:
    using Listener = std::function<void(const ProgressStep&)>;

    Progress() = default;
    Progress(std::stop_token stop, Listener listener);

    /// Throws Cancelled once a stop was asked for, so every report is also a place to stop.
    void report(const ProgressStep& step) const;
    void throwIfCancelled() const;
    /// For waits that a stop has to interrupt.
    [[nodiscard]] const std::stop_token& stopToken() const { return stop_; }

private:
    std::stop_token stop_;
    Listener listener_;
};

}  // namespace cathlens
