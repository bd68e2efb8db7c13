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
        if (step.total != first_.total || step.done <= first_.done) {
            first_ = step;
            started_ = now;
        }
        std::cerr << clear << step.activity;
        if (step.total == 0) {
            return;
        }
        const bool countable = step.total <= 1'000'000;
        std::cerr << (countable ? std::format(" {}/{}", step.done + 1, step.total)
                                : std::format(": {:.1f}%", 100.0 * step.done / step.total));
        const auto left = std::chrono::duration<double>(now - started_) / std::max(1, step.done - first_.done) *
                          (step.total - step.done);
        if (left >= std::chrono::minutes(1)) {
            const auto minutes = std::chrono::round<std::chrono::minutes>(left).count();
            std::cerr << std::format(", {} h {:02} min left", minutes / 60, minutes % 60);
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

std::string withoutControls(std::string line) {
    std::erase_if(line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; });
    return line;
}

}  // namespace

std::string textOf(const Json& document) {
    return document.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + '\n';
}

void printJson(const Json& document) {
    std::cout << textOf(document);
}

void printLine(const std::string& line) {
    std::cout << withoutControls(line) << '\n';
}

void printNotice(const std::string& line) {
    std::cerr << withoutControls(line) << '\n';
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
