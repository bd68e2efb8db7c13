#pragma once

#include <filesystem>

#include "plots/Chart.h"

namespace cathlens {

/// Black on white, as a journal prints it, with text that can be edited.
void writeSvgChart(const std::filesystem::path& file, const Chart& chart, const std::string& title);

}  // namespace cathlens
