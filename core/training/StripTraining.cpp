#include "training/StripTraining.h"

#include <format>
#include <opencv2/imgproc.hpp>

#include "analysis/FrameVessels.h"
#include "analysis/Planes.h"
#include "errors/InputError.h"
#include "networks/StripNet.h"
#include "training/AnatomySample.h"
#include "training/Descent.h"

namespace cathlens {
namespace {

constexpr int rows = 128;

struct TaughtVessel {
    cv::Mat1b picture;
    Centreline line;
    std::vector<float> stenosis;
};

struct Spot {
    std::shared_ptr<const TaughtVessel> vessel;
    int point = 0;
};

/// Every fourth point of every vessel.
struct Spots {
    std::vector<Spot> narrowed;
    std::vector<Spot> all;
};

Spots spotsIn(const std::vector<LabelledFrame>& frames, const Progress& progress) {
    Spots spots;
    for (const LabelledFrame& frame : frames) {
        progress.throwIfCancelled();
        // A centreline can pass just outside a tight stenosis.
        cv::Mat1b near;
        cv::dilate(frame.stenosis, near, cv::Mat1b::ones(3, 3));
        for (const FrameVessel& traced : traceVessels(frame.segments)) {
            const auto vessel = std::make_shared<TaughtVessel>(frame.picture, traced.line);
            for (int point = 0; const cv::Point2f position : traced.line) {
                vessel->stenosis.push_back(near(position) > 0 ? 1 : 0);
                if (point % 4 == 0) {
                    spots.all.push_back({vessel, point});
                }
                if (point % 4 == 0 && near(position) > 0) {
                    spots.narrowed.push_back({vessel, point});
                }
                ++point;
            }
        }
    }
    return spots;
}

/// As another frame's outline would have traced it.
Centreline wobbled(Centreline line, cv::RNG& random) {
    const cv::Point2f sway(random.uniform(-1.5F, 1.5F), random.uniform(-1.5F, 1.5F));
    const double turnPerPoint = random.uniform(0.02, 0.12);
    double angle = random.uniform(0.0, CV_2PI);
    for (cv::Point2f& point : line) {
        point += sway * std::sin(angle += turnPerPoint);
    }
    return line;
}

struct Batch {
    std::vector<std::uint8_t> pictures;
    std::vector<float> onVessel;
    std::vector<float> stenosis;

    void draw(const std::vector<Spot>& spots, int count, cv::RNG& random) {
        for (int drawn = 0; drawn < count && !spots.empty(); ++drawn) {
            add(spots[random(static_cast<unsigned>(spots.size()))], random);
        }
    }

    void add(const Spot& spot, cv::RNG& random) {
        const float zoom = std::exp(random.uniform(-0.2F, 0.2F));
        StripLayout layout{.rows = rows, .columns = VesselStrip::columns};
        layout.betweenRows = zoom * std::exp(random.uniform(-0.2F, 0.2F));
        layout.betweenColumns = random(2) == 0 ? zoom : -zoom;
        layout.start = static_cast<float>(spot.point) - layout.betweenRows * rows * random.uniform(0.25F, 0.75F);
        const VesselStrip strip = stripOf(spot.vessel->picture, wobbled(spot.vessel->line, random), layout);
        cv::Mat1b picture = imageOf(strip.picture);
        reprocess(picture, random);
        pictures.insert(pictures.end(), picture.data, picture.data + picture.total());
        for (float index = layout.start; const float flag : strip.onVessel) {
            const auto point = std::clamp<std::ptrdiff_t>(cvRound(index), 0, std::ssize(spot.vessel->line) - 1);
            onVessel.push_back(flag);
            stenosis.push_back(spot.vessel->stenosis[static_cast<size_t>(point)]);
            index += layout.betweenRows;
        }
    }
};

torch::Tensor lossOf(StripNet& network, const Batch& batch, torch::Device device) {
    const auto pictures = torch::tensor(batch.pictures, torch::kUInt8).view({-1, 1, rows, VesselStrip::columns});
    const auto onVessel = torch::tensor(batch.onVessel).view({-1, rows}).to(device);
    const auto stenosis = torch::tensor(batch.stenosis).view({-1, rows}).to(device);
    const auto logits = network.forward(pictures.to(device) / 255.0, onVessel);
    return torch::binary_cross_entropy_with_logits(logits, stenosis, onVessel, {}, at::Reduction::Sum) / onVessel.sum();
}

}  // namespace

Weights trainStrips(const AnatomyLessons& lessons, const std::filesystem::path& workFolder, const AnatomyRecipe& recipe,
                    Device device, const Progress& progress) {
    const Spots real = spotsIn(lessons.stenoses, progress);
    const Spots simulated = spotsIn(lessons.simulated, progress);
    if (real.all.empty()) {
        throw InputError("The U-Net outlines no vessel yet. Train it for more steps.");
    }
    torch::manual_seed(recipe.seed);
    const auto network = std::make_shared<StripNet>(recipe.architecture.stripWidth);
    network->to(torchDevice(device));
    const auto lossOfBatch = [&](cv::RNG& random) {
        Batch batch;
        batch.draw(real.narrowed, 10, random);
        batch.draw(real.all, 18, random);
        batch.draw(simulated.narrowed, 1, random);
        batch.draw(simulated.all, 3, random);
        return std::vector{lossOf(*network, batch, torchDevice(device))};
    };
    const std::string description =
        std::format("{} steps along vessels at rate {}, seed {}", recipe.stripSteps, recipe.learningRate, recipe.seed);
    descend(network,
            {.activity = "Training along vessels",
             .steps = recipe.stripSteps,
             .learningRate = recipe.learningRate,
             .seed = recipe.seed,
             .stepsBetweenCheckpoints = recipe.stepsBetweenCheckpoints,
             .checkpoint = {workFolder, description},
             .lossNames = "stenosis",
             .lossOfBatch = lossOfBatch},
            progress);
    return weightsOf(*network);
}

}  // namespace cathlens
