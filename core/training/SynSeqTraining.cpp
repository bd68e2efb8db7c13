#include "training/SynSeqTraining.h"

#include <format>

#include "analysis/Regression.h"
#include "errors/InputError.h"
#include "packs/Checksum.h"
#include "packs/Kinetics.h"
#include "packs/Pack.h"
#include "statistics/Agreement.h"
#include "statistics/Confusion.h"
#include "training/ClipLoader.h"
#include "training/SideItems.h"
#include "training/SynSeqLearner.h"

namespace cathlens {
namespace {

using Clock = std::chrono::steady_clock;

/// One stage of one side of one fold.
struct Leg {
    int fold;
    Side side;
    Stage stage;
    SideItems training;
    SideItems validation;
    int stepsPerEpoch = 0;
    int steps = 0;
    /// In forward passes of a clip, so that the time left holds across stages.
    double costOfStep = 0;
};

Leg planLeg(int fold, Side side, Stage stage, const Cohort& cohort, const Split& split, const SynSeqRecipe& recipe) {
    const auto part = static_cast<size_t>(fold);
    Leg leg{fold, side, stage, SideItems(cohort, split.trainingFor(part), side, stage, recipe),
            SideItems(cohort, split.folds.at(part), side, stage, recipe)};
    const auto items = static_cast<int>(leg.training.all().size());
    if (items == 0) {
        throw InputError(cohort.table, std::format("no training study has both a run of the {0} artery and a score "
                                                   "under syntax_{0}",
                                                   nameOf(side)));
    }
    leg.stepsPerEpoch = (items + recipe.batchSize - 1) / recipe.batchSize;
    leg.steps = leg.stepsPerEpoch * recipe.epochs.at(static_cast<size_t>(stage));
    for (const Item& item : leg.training.all()) {
        const auto clips = static_cast<double>(std::min<std::ptrdiff_t>(std::ssize(item.runs), recipe.viewsPerItem));
        leg.costOfStep += clips * (stage == Stage::frozen ? 1 : 3) / leg.stepsPerEpoch;
    }
    return leg;
}

std::string digestOf(const SideItems& items) {
    std::string listing;
    for (const Item& item : items.all()) {
        for (const Run* run : item.runs) {
            listing += std::format("{} {}\n", run->id, item.score);
        }
    }
    return sha256(listing).substr(0, 12);
}

class Trainer {
public:
    Trainer(const SynSeqRecipe& recipe, const TrainingPlace& place, const Progress& progress, double totalCost)
        : recipe_(recipe), place_(place), progress_(progress), loader_(place.decoderProgram), totalCost_(totalCost) {}

    void train(SynSeqLearner& learner, const Leg& leg) {
        const Checkpoint checkpoint{
            place_.workFolder / std::format("fold-{}/{}-{}", leg.fold + 1, nameOf(leg.side), nameOf(leg.stage)),
            std::format("{}, on data {}", describe(recipe_), digestOf(leg.training))};
        learner.begin(leg.stage);
        TrainingLog log = learner.restore(checkpoint)
                              .value_or(TrainingLog{.losses = "step,epoch,learning_rate,loss,validation_loss,"
                                                              "validation_disease_f1,validation_r2\n"});
        while (log.step < leg.steps) {
            finishEpoch(learner, leg, checkpoint, log);
            log.losses += std::format("{},{},,,{}\n", log.step, log.step / leg.stepsPerEpoch, validate(learner, leg));
            if (log.step == leg.steps) {
                learner.begin(leg.stage);  // Drops the optimiser's state, which is two thirds of a checkpoint.
            }
            learner.save(checkpoint, log);
        }
        costDone_ += leg.steps * leg.costOfStep;
    }

private:
    void stream(int first, int end, const std::function<std::vector<Item>(int)>& batchAt,
                const std::function<void(int, std::span<const Example>)>& use) {
        const auto ordersAt = [&](int index) {
            std::vector<ClipOrder> orders;
            for (const Item& item : batchAt(index)) {
                for (size_t view = 0; view < item.runs.size(); ++view) {
                    orders.push_back(
                        {item.runs[view], clipFrames(*item.runs[view], recipe_.architecture),
                         item.augmentations.empty() ? std::nullopt : std::optional(item.augmentations[view])});
                }
            }
            return orders;
        };
        loader_.stream(first, end, ordersAt, [&](int index, std::vector<Clip> clips) {
            std::vector<Example> examples;
            auto next = std::make_move_iterator(clips.begin());
            for (const Item& item : batchAt(index)) {
                examples.push_back({std::vector<Clip>(next, next + std::ssize(item.runs)), item.score, item.weight});
                next += std::ssize(item.runs);
            }
            use(index, examples);
        });
    }

    void finishEpoch(SynSeqLearner& learner, const Leg& leg, const Checkpoint& checkpoint, TrainingLog& log) {
        const int epoch = log.step / leg.stepsPerEpoch + 1;
        const int end = epoch * leg.stepsPerEpoch;
        // A batch depends only on where it is in training, which is what lets training resume exactly.
        const auto batchAt = [&](int step) {
            Chance chance{recipe_.seed, leg.fold, static_cast<int>(leg.side), static_cast<int>(leg.stage), step};
            return leg.training.drawBatch(chance);
        };
        auto saved = Clock::now();
        stream(log.step, end, batchAt, [&](int step, std::span<const Example> batch) {
            report(leg, step);
            const Pace pace = oneCycle(step, leg.steps, recipe_.peakRates.at(static_cast<size_t>(leg.stage)));
            const double loss = finiteLoss(learner.learn(batch, pace));
            log.losses += std::format("{},{},{:.4g},{:.5g},,,\n", ++log.step, epoch, pace.learningRate, loss);
            if (log.step < end && Clock::now() - saved >= place_.betweenCheckpoints) {
                learner.save(checkpoint, log);
                saved = Clock::now();
            }
        });
    }

    /// The last three cells of a row of the learning curve.
    std::string validate(SynSeqLearner& learner, const Leg& leg) {
        const std::span items(leg.validation.all());
        if (items.empty()) {
            return ",,";
        }
        const auto size = static_cast<size_t>(recipe_.batchSize);
        const auto batchAt = [&](int index) {
            const auto rest = items.subspan(static_cast<size_t>(index) * size);
            return std::vector(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(std::min(size, rest.size())));
        };
        double loss = 0;
        Confusion disease(2);
        std::vector<ScorePair> scores;
        const auto batches = static_cast<int>((items.size() + size - 1) / size);
        stream(0, batches, batchAt, [&](int /*index*/, std::span<const Example> batch) {
            progress_.throwIfCancelled();
            const std::vector<Answer> answers = learner.answer(batch);
            for (size_t index = 0; index < batch.size(); ++index) {
                const Answer& answer = answers[index];
                loss += answer.loss / static_cast<double>(items.size());
                disease.add(batch[index].score > 0 ? 1 : 0, answer.diseased ? 1 : 0);
                if (answer.score) {
                    scores.push_back({.reference = batch[index].score, .other = *answer.score});
                }
            }
        });
        const auto rSquared = agreementOf(scores).rSquared;
        return std::format("{:.5g},{:.4f},{}", loss, disease.macroF1(),
                           rSquared ? std::format("{:.4f}", *rSquared) : "");
    }

    void report(const Leg& leg, int step) const {
        constexpr int scale = 1'000'000'000;
        progress_.report({std::format("Fold {} of {}, {}, {} stage, epoch {}", leg.fold + 1, recipe_.architecture.folds,
                                      nameOf(leg.side), nameOf(leg.stage), step / leg.stepsPerEpoch + 1),
                          static_cast<int>(scale * (costDone_ + step * leg.costOfStep) / totalCost_), scale});
    }

    const SynSeqRecipe& recipe_;
    const TrainingPlace& place_;
    const Progress& progress_;
    ClipLoader loader_;
    double totalCost_;
    double costDone_ = 0;
};

}  // namespace

std::map<std::string, Weights> trainSynSeq(const Cohort& cohort, const Split& split, const SynSeqRecipe& recipe,
                                           const TrainingPlace& place, const Progress& progress) {
    std::vector<Leg> legs;
    double totalCost = 0;
    for (int fold = 0; fold < recipe.architecture.folds; ++fold) {
        for (const Side side : {Side::left, Side::right}) {
            for (const Stage stage : stages) {
                legs.push_back(planLeg(fold, side, stage, cohort, split, recipe));
                totalCost += legs.back().steps * legs.back().costOfStep;
            }
        }
    }
    const Weights pretrained = recipe.kinetics ? readKinetics(*recipe.kinetics, recipe.architecture) : Weights();
    Trainer trainer(recipe, place, progress, totalCost);
    std::map<std::string, Weights> parts;
    for (auto leg = legs.begin(); leg != legs.end();) {
        SynSeqLearner learner(recipe, place.device, Chance{recipe.seed, leg->fold, static_cast<int>(leg->side)}.bits());
        learner.load(pretrained);
        const std::string part = partOf(nameOf(leg->side), leg->fold);
        for (const auto end = leg + stages.size(); leg != end; ++leg) {
            trainer.train(learner, *leg);
        }
        parts[part] = learner.weights();
    }
    return parts;
}

std::string methodOf(const SynSeqRecipe& recipe) {
    std::string without;
    for (const auto& [present, name] : {std::pair{recipe.sampleWeights, "sample weights"},
                                        {!recipe.architecture.logarithmic, "linear scaling"},
                                        {recipe.hasAngiographyPreprocessing(), "angiography preprocessing"}}) {
        without += present ? "" : std::format(" {} {}", without.empty() ? "without" : "or", name);
    }
    const bool isMvl =
        !recipe.sampleWeights && recipe.architecture.logarithmic && !recipe.hasAngiographyPreprocessing();
    return isMvl ? "MVL" : "SynSeq" + without;
}

std::string describe(const SynSeqRecipe& recipe) {
    const RegressorArchitecture& network = recipe.architecture;
    return std::format(
        "{}, width {}, clips of {} × {}² at {} frames/s, epochs {} {} {}, rates {} {} {}, batches of {}, {} views, "
        "α {}, weight decay {}, from {}, seed {}, {}",
        methodOf(recipe), network.width, network.clipLength, network.inputSize, network.framesPerSecond,
        recipe.epochs[0], recipe.epochs[1], recipe.epochs[2], recipe.peakRates[0], recipe.peakRates[1],
        recipe.peakRates[2], recipe.batchSize, recipe.viewsPerItem, recipe.diseaseLossWeight, recipe.weightDecay,
        recipe.kinetics ? "Kinetics" : "scratch", recipe.seed, nameOf(recipe.precision));
}

}  // namespace cathlens
