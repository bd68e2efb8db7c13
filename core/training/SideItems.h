#pragma once

#include <span>

#include "cohorts/Cohort.h"
#include "training/Augmentation.h"
#include "training/SynSeqRecipe.h"

namespace cathlens {

/// What will become an Example once its frames are read. The runs are a cohort's.
struct Item {
    std::vector<const Run*> runs;
    double score = 0;
    double weight = 1;
    /// One for each run, or none.
    std::vector<Augmentation> augmentations;
};

/// What one stage learns from on one side: single runs for the backbone, and whole sides after that.
class SideItems {
public:
    /// Passes over studies that have no run or no score for the side.
    SideItems(const Cohort& cohort, std::span<const size_t> studies, Side side, Stage stage,
              const SynSeqRecipe& recipe);

    [[nodiscard]] const std::vector<Item>& all() const { return items_; }

    /// Augmented, with diseased and healthy items equally likely.
    [[nodiscard]] std::vector<Item> drawBatch(Chance& chance) const;

private:
    [[nodiscard]] Item drawItem(Chance& chance) const;

    SynSeqRecipe recipe_;
    /// The healthy ones first.
    std::vector<Item> items_;
    size_t healthy_ = 0;
};

}  // namespace cathlens
