#pragma once

#include <dcmtk/dcmdata/dcdatset.h>

#include "imaging/Study.h"

namespace cathlens {

/// The patient and study, without runs. Converts the data set's text to UTF-8.
Study readStudyHeader(DcmDataset& dataset);

/// When and how the run was acquired. What follows from its pixels is left for the caller.
Run readRunHeader(DcmDataset& dataset, int frameCount);

}  // namespace cathlens
