#include "training/Checkpoint.h"

#include <torch/torch.h>

#include <format>
#include <sstream>

#include "errors/InputError.h"
#include "files/Files.h"

namespace cathlens {

double finiteLoss(double loss) {
    if (!std::isfinite(loss)) {
        throw InputError("Training has diverged. Start again in another folder, with a lower learning rate.");
    }
    return loss;
}

void Checkpoint::save(const torch::nn::Module& network, const torch::optim::Optimizer& optimizer,
                      const TrainingLog& log) const {
    torch::serialize::OutputArchive archive;
    network.save(archive);
    optimizer.save(archive);
    archive.write("recipe", recipe);
    archive.write("step", c10::IValue(log.step));
    archive.write("losses", log.losses);
    std::ostringstream bytes;
    archive.save_to(bytes);
    writeFile(folder / "checkpoint.pt", bytes.view());
    writeFile(folder / "losses.csv", log.losses);
}

std::optional<TrainingLog> Checkpoint::restore(torch::nn::Module& network, torch::optim::Optimizer& optimizer) const {
    const auto file = folder / "checkpoint.pt";
    if (!std::filesystem::exists(file)) {
        return std::nullopt;
    }
    torch::serialize::InputArchive archive;
    const auto read = [&](const char* key) {
        c10::IValue value;
        archive.read(key, value);
        return value;
    };
    try {
        archive.load_from(file.string(), network.parameters().front().device());
        if (const std::string saved = read("recipe").toStringRef(); saved != recipe) {
            throw InputError(file, std::format("is from a run of {}; use those options or another folder", saved));
        }
        network.load(archive);
        optimizer.load(archive);
        return TrainingLog{static_cast<int>(read("step").toInt()), read("losses").toStringRef()};
    } catch (const c10::Error&) {
        throw InputError(file, "is damaged; delete it to start again");
    }
}

}  // namespace cathlens
