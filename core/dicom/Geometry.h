#pragma once

#include <dcmtk/dcmdata/dcitem.h>

#include "imaging/Study.h"

namespace cathlens {

/// Fills in the run's angles, rotation, scale, pixel shape and biplane partner. Its frame count must be known.
void readGeometry(DcmItem& dataset, Run& run);

}  // namespace cathlens
