#include "analysis/FrameStacks.h"

#include <algorithm>
#include <cmath>

#include "imaging/Timeline.h"

namespace cathlens {
namespace {

int framesIn(double seconds, const Run& run) {
    return std::max(1, static_cast<int>(std::lround(seconds * Timeline(run).framesPerSecond())));
}

}  // namespace

int representativeReach(const Run& run) {
    return framesIn(10.0 / 15, run);
}

std::vector<FrameLabel> frameLabelsOf(const Run& run, int keyFrame) {
    const int reach = representativeReach(run);
    std::vector<FrameLabel> labels;
    if (keyFrame < 2 * reach || keyFrame >= run.frameCount - 2 * reach) {
        return labels;
    }
    for (int frame = 0; frame < run.frameCount; ++frame) {
        const bool near = std::abs(frame - keyFrame) <= reach;
        if (near || frame < reach || frame >= run.frameCount - reach) {
            labels.push_back({frame, near});
        }
    }
    return labels;
}

std::vector<int> stackAround(int centre, const Run& run, const TreatmentArchitecture& architecture) {
    const int eachSide = architecture.network.channels / 2;
    const int last = run.frameCount - 1;
    const auto reachWithin = [&](int room) {
        if (architecture.sampling == FrameSampling::adjacent) {
            return eachSide * framesIn(1 / architecture.framesPerSecond, run);
        }
        // The full sequence stops a step short of the ends, so that three channels take the midpoints.
        return architecture.sampling == FrameSampling::fullSequence ? room * eachSide / (eachSide + 1)
                                                                    : std::min(room, representativeReach(run));
    };
    std::vector<int> stack;
    for (int step = -eachSide; std::ssize(stack) < architecture.network.channels; ++step) {
        const int reach = reachWithin(step < 0 ? centre : last - centre);
        stack.push_back(std::clamp(centre + reach * step / std::max(1, eachSide), 0, last));
    }
    return stack;
}

std::vector<std::vector<int>> stacksOf(const Run& run, int keyFrame, const TreatmentArchitecture& architecture) {
    if (architecture.usesKeyFrames) {
        return {stackAround(keyFrame, run, architecture)};
    }
    const int count = std::min(8, run.frameCount);
    std::vector<std::vector<int>> stacks;
    stacks.reserve(static_cast<size_t>(count));
    for (int index = 0; index < count; ++index) {
        stacks.push_back(stackAround((2 * index + 1) * run.frameCount / (2 * count), run, architecture));
    }
    return stacks;
}

}  // namespace cathlens
