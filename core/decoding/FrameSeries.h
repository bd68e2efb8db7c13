#pragma once

#include "imaging/Description.h"

namespace cathlens {

struct SingleFrame {
    Run run;
    PlaceInSeries place;
};

/// Joins the frames of runs that were stored as one file per frame. Stills stay as they are. All are of one study.
std::vector<Run> joinFrames(std::vector<SingleFrame> frames);

}  // namespace cathlens
