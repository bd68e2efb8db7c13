#pragma once

#include "exchange/Courier.h"
#include "reports/Plates.h"

namespace cathlens {

/// Writes the report as DICOM objects of its study, and returns their files. Throws InputError.
std::vector<std::string> writeDicomReport(const Dossier& dossier, std::span<const Plate> plates, const Courier& courier,
                                          const std::filesystem::path& folder, const Progress& progress);

}  // namespace cathlens
