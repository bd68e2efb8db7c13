#include "training/ClassifierTrainer.h"

#include <format>
#include <numeric>

#include "errors/InputError.h"
#include "packs/Checksum.h"
#include "packs/ImageNet.h"
#include "statistics/Roc.h"

namespace cathlens {
namespace {

using Clock = std::chrono::steady_clock;

std::string digestOf(const Course& course) {
    std::string listing;
    for (const auto* lessons : {&course.training, &course.validation}) {
        for (const Lesson& lesson : *lessons) {
            listing +=
                std::format("\n{} {} {}", lesson.run->id, lesson.isOfSecondClass, lesson.syntaxScore.value_or(-1));
            for (const int frame : lesson.frames) {
                listing += std::format(" {}", frame);
            }
            for (const auto value : lesson.clinical) {
                listing += std::format(" {}", value.value_or(-1));
            }
        }
    }
    return sha256(listing).substr(0, 12);
}

ClassifierBatch batchOf(std::span<const Lesson* const> lessons, std::vector<Clip> stacks) {
    ClassifierBatch batch{.stacks = std::move(stacks)};
    for (const Lesson* lesson : lessons) {
        batch.clinical.push_back(lesson->clinical);
        batch.labels.push_back(lesson->isOfSecondClass ? 1 : 0);
        batch.syntaxScores.push_back(lesson->syntaxScore);
    }
    return batch;
}

std::vector<const Lesson*> addressesOf(std::span<const Lesson> lessons) {
    std::vector<const Lesson*> addresses(lessons.size());
    std::iota(addresses.begin(), addresses.end(), lessons.data());
    return addresses;
}

}  // namespace

ClassifierTrainer::ClassifierTrainer(const ClassifierArchitecture& architecture, const ClassifierRecipe& recipe,
                                     std::string settings, const TrainingPlace& place, const Progress& progress,
                                     int fold)
    : recipe_(recipe),
      settings_(std::move(settings) + ", " + describe(architecture, recipe)),
      place_(place),
      progress_(progress),
      fold_(fold),
      learner_(architecture, place.device, recipe, Chance{recipe.seed, fold}.bits()),
      loader_(place.decoderProgram) {
    if (recipe.imageNet && architecture.channels > 0) {
        learner_.load(readImageNet(*recipe.imageNet, architecture));
    }
}

void ClassifierTrainer::teach(const Course& course) {
    const auto ofSecondClass = std::ranges::count_if(course.training, &Lesson::isOfSecondClass);
    if (ofSecondClass == 0 || ofSecondClass == std::ssize(course.training) || course.validation.empty()) {
        throw InputError(
            "There are too few patients, or only one class, to train on after some are set aside for "
            "validation and the test.");
    }
    const Checkpoint checkpoint{place_.workFolder / course.name,
                                std::format("{}, on data {}", settings_, digestOf(course))};
    ++coursesBegun_;
    learner_.restartOptimiser();
    TrainingLog log =
        learner_.restore(checkpoint)
            .value_or(TrainingLog{.losses = "step,epoch,learning_rate,loss,validation_loss,validation_auc\n"});
    // Only whole batches, since batch norm cannot learn from one example.
    const int stepsPerEpoch = std::max(1, static_cast<int>(course.training.size()) / recipe_.batchSize);
    const auto isOver = [&] {
        return log.step >= stepsPerEpoch * course.epochs.value_or(recipe_.mostEpochs) ||
               (!course.epochs && learner_.epochsSinceBest() >= recipe_.patience);
    };
    while (!isOver()) {
        finishEpoch(course, stepsPerEpoch, checkpoint, log);
        log.losses += std::format("{},{},,,{}\n", log.step, log.step / stepsPerEpoch, validate(course));
        if (isOver()) {
            learner_.restartOptimiser();  // Drops its state, which is half of a checkpoint.
        }
        learner_.save(checkpoint, log);
    }
}

void ClassifierTrainer::finishEpoch(const Course& course, int stepsPerEpoch, const Checkpoint& checkpoint,
                                    TrainingLog& log) {
    const int epoch = log.step / stepsPerEpoch + 1;
    const int end = epoch * stepsPerEpoch;
    const int mostEpochs = course.epochs.value_or(recipe_.mostEpochs);
    // Every draw depends only on where it is in training, which is what lets training resume exactly.
    const auto chanceFor = [&](int purpose, int count) {
        return Chance{recipe_.seed, fold_, coursesBegun_, purpose, count};
    };
    std::vector<const Lesson*> shuffled = addressesOf(course.training);
    chanceFor(0, epoch).shuffle(shuffled);
    const auto lessonsAt = [&](int step) {
        const size_t size = std::min(static_cast<size_t>(recipe_.batchSize), shuffled.size());
        return std::span(shuffled).subspan(static_cast<size_t>(step % stepsPerEpoch) * size, size);
    };
    const auto ordersAt = [&](int step) {
        Chance chance = chanceFor(1, step);
        std::vector<ClipOrder> orders;
        for (const Lesson* lesson : lessonsAt(step)) {
            orders.push_back({lesson->run, lesson->frames, Augmentation::forAngiograms(chance)});
        }
        return orders;
    };
    auto saved = Clock::now();
    loader_.stream(log.step, end, ordersAt, [&](int step, std::vector<Clip> stacks) {
        const int steps = mostEpochs * stepsPerEpoch;
        progress_.report(
            {std::format("{}, epoch {} of at most {}, step", course.name, epoch, mostEpochs), step, steps});
        const Pace pace =
            recipe_.oneCycle ? oneCycle(step, steps, recipe_.learningRate) : Pace{recipe_.learningRate, 0.9};
        const double loss =
            finiteLoss(learner_.learn(batchOf(lessonsAt(step), std::move(stacks)), pace, chanceFor(2, step).bits()));
        log.losses += std::format("{},{},{:.4g},{:.5g},,\n", ++log.step, epoch, pace.learningRate, loss);
        if (log.step < end && Clock::now() - saved >= place_.betweenCheckpoints) {
            learner_.save(checkpoint, log);
            saved = Clock::now();
        }
    });
}

std::string ClassifierTrainer::validate(const Course& course) {
    const std::vector<double> odds = logOdds(course.validation);
    std::vector<ScoredCase> cases;
    double loss = 0;
    for (size_t index = 0; index < odds.size(); ++index) {
        const bool truth = cases.emplace_back(odds[index], course.validation[index].isOfSecondClass).positive;
        const double against = truth ? -odds[index] : odds[index];
        loss += (std::max(against, 0.0) + std::log1p(std::exp(-std::abs(against)))) / static_cast<double>(odds.size());
    }
    learner_.endEpoch(finiteLoss(loss));
    const auto auc = areaUnderRoc(cases);
    return std::format("{:.5g},{}", loss, auc ? std::format("{:.4f}", *auc) : "");
}

std::vector<double> ClassifierTrainer::logOdds(std::span<const Lesson> lessons) {
    const std::vector<const Lesson*> all = addressesOf(lessons);
    const auto size = static_cast<size_t>(recipe_.batchSize);
    const auto lessonsAt = [&](int index) {
        const auto rest = std::span(all).subspan(static_cast<size_t>(index) * size);
        return rest.first(std::min(size, rest.size()));
    };
    const auto ordersAt = [&](int index) {
        std::vector<ClipOrder> orders;
        for (const Lesson* lesson : lessonsAt(index)) {
            orders.push_back({lesson->run, lesson->frames});
        }
        return orders;
    };
    std::vector<double> odds;
    loader_.stream(
        0, static_cast<int>((all.size() + size - 1) / size), ordersAt, [&](int index, std::vector<Clip> stacks) {
            progress_.throwIfCancelled();
            std::ranges::copy(learner_.logOdds(batchOf(lessonsAt(index), std::move(stacks))), std::back_inserter(odds));
        });
    return odds;
}

Weights ClassifierTrainer::revertToBest() {
    learner_.revertToBest();
    return learner_.weights();
}

std::string describe(const ClassifierArchitecture& architecture, const ClassifierRecipe& recipe) {
    return std::format(
        "width {}, {}²{}, at most {} epochs with patience {}, {} {}, batches of {}, {}from {}, seed {}, {}",
        architecture.width, architecture.inputSize, architecture.flattened ? " flattened" : "", recipe.mostEpochs,
        recipe.patience, recipe.oneCycle ? "OneCycle to" : "rate", recipe.learningRate, recipe.batchSize,
        recipe.scoreWeight > 0 ? std::format("score weight {}, ", recipe.scoreWeight) : "",
        recipe.imageNet ? "ImageNet" : "scratch", recipe.seed, nameOf(recipe.precision));
}

}  // namespace cathlens
