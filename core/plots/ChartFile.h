#pragma once

#include <filesystem>

#include "plots/Chart.h"

namespace cathlens {

/// Black on white, as a journal prints it, with text that can be edited.
std::string svgOf(const Chart& chart, const std::string& title);

void writeSvgChart(const std::filesystem::path& file, const Chart& chart, const std::string& title);

}  // namespace cathlens
