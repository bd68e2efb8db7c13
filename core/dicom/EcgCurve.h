#pragma once

#include <dcmtk/dcmdata/dcitem.h>

#include "imaging/Study.h"

namespace cathlens {

/// From a curve group or the Waveform Sequence. `frames` and `seconds` are those of the whole run, which tell what a
/// curve's step means. Absent when there is none, or it is malformed.
std::optional<Ecg> readEcg(DcmItem& dataset, int frames, double seconds);

/// From 0, in order, and all below `frames`.
std::vector<int> readRWaveFrames(DcmItem& dataset, int frames);

}  // namespace cathlens
