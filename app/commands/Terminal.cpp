#include "commands/Terminal.h"

#include <unistd.h>

#include <chrono>
#include <iostream>

namespace cathlens {
namespace {

class ProgressLine {
public:
    ~ProgressLine() { std::cerr << clear; }

    void show(const ProgressStep& step) {
        const auto now = std::chrono::steady_clock::now();
        if (step.activity != first_.activity || step.done <= first_.done) {
            first_ = step;
            started_ = now;
        }
        std::cerr << std::format("{}{} {}/{}", clear, step.activity, step.done + 1, step.total);
        const auto left = (now - started_) / std::max(1, step.done - first_.done) * (step.total - step.done);
        if (left >= std::chrono::minutes(1)) {
            std::cerr << std::format(", {} left", std::chrono::round<std::chrono::minutes>(left));
        }
    }

private:
    static constexpr std::string_view clear = "\r\x1b[K";

    ProgressStep first_;
    std::chrono::steady_clock::time_point started_;
};

size_t widthOf(const std::string& text) {
    const auto startsCharacter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
    return static_cast<size_t>(std::ranges::count_if(text, startsCharacter));
}

}  // namespace

void printJson(const Json& document) {
    std::cout << document.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) << '\n';
}

void printLine(std::string line) {
    std::erase_if(line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; });
    std::cout << line << '\n';
}

void printTable(const Rows& rows) {
    std::vector<size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], widthOf(row[column]));
        }
    }
    for (const auto& row : rows) {
        std::string line;
        for (size_t column = 0; column < row.size(); ++column) {
            line += row[column] + std::string(widths[column] + 2 - widthOf(row[column]), ' ');
        }
        printLine(line.erase(line.find_last_not_of(' ') + 1));
    }
}

Progress terminalProgress() {
    if (isatty(STDERR_FILENO) == 0) {
        return {};
    }
    return {{}, [line = std::make_shared<ProgressLine>()](const ProgressStep& step) { line->show(step); }};
}

std::string orDash(std::optional<double> value, int decimals) {
    return value ? std::format("{:.{}f}", *value, decimals) : "-";
}

}  // namespace cathlens
