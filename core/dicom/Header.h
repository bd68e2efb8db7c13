#pragma once

#include "dicom/StoredFrames.h"
#include "imaging/Description.h"

namespace cathlens {

/// The patient, the study and the run. What follows from the pixels' values is left for the caller.
Description readHeader(DcmDataset& dataset, const StoredFrames& frames);

}  // namespace cathlens
