#pragma once

#include <cstdint>
#include <vector>

// What a pack's manifest says about its network, beyond the weights. The defaults are the full sizes.
namespace cathlens {

struct AnatomyArchitecture {
    int inputSize = 384;
    /// Channels of each U-Net level. The first is at a quarter of the input's size, and each next one at half that.
    std::vector<int> widths{32, 64, 96, 128, 192};
    /// The quality filter averages over the frames with at least this share of the fullest one's artery. The treatment
    /// paper's rule is 0, which fails good runs because about half of a run has no contrast.
    double filterShare = 0.7;
    /// Channels of the first layer of the network that reads along each vessel. With 0 there is none.
    int stripWidth = 16;
};

struct RegressorArchitecture {
    int width = 64;
    int inputSize = 256;
    int clipLength = 32;
    double framesPerSecond = 15;
    /// One for each input channel. Every channel gets the same grey frame.
    std::vector<double> means{0.55871};
    std::vector<double> deviations{0.151};
    /// The second output is the score over this or, when logarithmic, log(1 + score).
    double scoreScale = 70;
    bool logarithmic = false;
    /// Whether the first output is known to be the logit of disease.
    bool diseaseHead = true;
    /// Networks for each side, whose scores are averaged.
    int folds = 1;

    /// MVL's input.
    void normaliseAsImageNet() {
        means = {0.485, 0.456, 0.406};
        deviations = {0.229, 0.224, 0.225};
    }
};

/// A ResNet-50 that chooses between two classes.
struct ClassifierArchitecture {
    int width = 64;
    int inputSize = 224;
    /// Frames, stacked as channels. With 0 there is no ResNet, and only the clinical values decide.
    int channels = 3;
    double mean = 0.449;
    double deviation = 0.226;
    /// Subtracts each frame's coarse shading in place of the mean, which leaves little but the vessels.
    bool flattened = false;
    /// Networks whose probabilities are averaged.
    int folds = 1;
    /// The treatment classifier's 1024-512-2 head, in place of the 512-2 one.
    bool fusionHead = false;
    /// The training set's statistics for each clinical value, or none. A value whose deviation is 0 is not used.
    std::vector<double> clinicalMeans;
    std::vector<double> clinicalDeviations;
};

/// Left or right coronary, frame by frame.
struct FilterArchitecture {
    ClassifierArchitecture network;
    /// As the anatomy network's.
    double filterShare = 0.7;
};

/// Unrepresentative or representative, frame by frame.
struct SelectorArchitecture {
    ClassifierArchitecture network;
};

/// Which frames go with the key frame.
enum class FrameSampling : std::uint8_t { adjacent, fullSequence, representativeSet };

/// PCI or CABG, run by run.
struct TreatmentArchitecture {
    ClassifierArchitecture network{.fusionHead = true};
    FrameSampling sampling = FrameSampling::adjacent;
    /// Adjacent frames are as far apart as at this rate, but never the same frame.
    double framesPerSecond = 15;
    /// Two of the paper's ablations are to do without these.
    bool usesKeyFrames = true;
    bool usesFilter = true;
};

}  // namespace cathlens
