#include <numeric>

#include "commands/Commands.h"
#include "commands/Terminal.h"

namespace cathlens {

void runCommand(const SimulateOptions& options) {
    const std::vector<double> scores = simulateCohort(options.plan, options.out, terminalProgress());
    const auto zeros = std::ranges::count(scores, 0);
    const double mean = std::reduce(scores.begin(), scores.end()) / static_cast<double>(scores.size());
    const auto labels = std::filesystem::absolute(options.out) / "labels.csv";
    if (options.json) {
        printJson({{"studies", scores.size()},
                   {"labels", labels.string()},
                   {"scoring_zero", zeros},
                   {"mean_score", mean},
                   {"highest_score", std::ranges::max(scores)}});
    } else {
        printLine(std::format("Simulated {} studies: {} score zero, the mean is {:.1f} and the highest {}.",
                              scores.size(), zeros, mean, std::ranges::max(scores)));
        printLine("Their labels are in " + labels.string());
    }
}

}  // namespace cathlens
