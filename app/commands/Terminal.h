#pragma once

#include <format>
#include <optional>

#include "evaluation/Figures.h"
#include "jobs/Progress.h"

namespace cathlens {

using Rows = std::vector<std::vector<std::string>>;

std::string textOf(const Json& document);
void printJson(const Json& document);

/// Control characters are dropped, so that text from a file cannot drive the terminal.
void printLine(const std::string& line);
/// The same on standard error.
void printNotice(const std::string& line);
void printTable(const Rows& rows);

/// Shows on standard error when that is a terminal. Destroying the last copy clears the line.
Progress terminalProgress();

/// The value with that many decimals, or a dash.
std::string orDash(std::optional<double> value, int decimals);

}  // namespace cathlens
