#include "training/SideItems.h"

namespace cathlens {
namespace {

/// The paper's equation 3.
void weighByRarity(std::vector<Item>& items) {
    std::map<int, int> counts;
    for (const Item& item : items) {
        ++counts[static_cast<int>(item.score)];
    }
    for (Item& item : items) {
        item.weight = 1.0 / counts[static_cast<int>(item.score)];
    }
}

}  // namespace

SideItems::SideItems(const Cohort& cohort, std::span<const size_t> studies, Side side, Stage stage,
                     const SynSeqRecipe& recipe)
    : recipe_(recipe) {
    for (const size_t index : studies) {
        const auto& [score, runs] = cohort.studies[index].of(side);
        for (size_t run = 0; score && run < runs.size(); ++run) {
            if (run == 0 || stage == Stage::backbone) {
                items_.push_back({.score = *score});
            }
            items_.back().runs.push_back(&runs[run]);
        }
    }
    if (recipe.sampleWeights) {
        weighByRarity(items_);
    }
    const auto diseased = std::ranges::stable_partition(items_, [](const Item& item) { return item.score == 0; });
    healthy_ = items_.size() - diseased.size();
}

std::vector<Item> SideItems::drawBatch(Chance& chance) const {
    std::vector<Item> batch(static_cast<size_t>(recipe_.batchSize));
    std::ranges::generate(batch, [&] { return drawItem(chance); });
    return batch;
}

Item SideItems::drawItem(Chance& chance) const {
    const size_t diseased = items_.size() - healthy_;
    const bool drawsHealthy = diseased == 0 || (healthy_ > 0 && chance.happens(0.5));
    Item item = items_[drawsHealthy ? chance.below(healthy_) : healthy_ + chance.below(diseased)];
    while (std::ssize(item.runs) > recipe_.viewsPerItem) {
        item.runs.erase(item.runs.begin() + static_cast<std::ptrdiff_t>(chance.below(item.runs.size())));
    }
    const auto augment =
        recipe_.hasAngiographyPreprocessing() ? Augmentation::forAngiograms : Augmentation::forPhotographs;
    std::generate_n(std::back_inserter(item.augmentations), item.runs.size(), [&] { return augment(chance); });
    return item;
}

}  // namespace cathlens
