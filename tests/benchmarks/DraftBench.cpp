// Seconds from a study's files to its draft, with the pack loaded. Usage: draft-bench FOLDER

#include <chrono>
#include <iostream>
#include <nlohmann/json.hpp>

#include "analysis/Analyser.h"
#include "decoding/StudyFinder.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

nlohmann::json timeDraft(const std::filesystem::path& folder) {
    const Models models{{.anatomy = loadAnatomy({.libraries = {shippedPacks()}})}, Unavailable(), Unavailable()};
    const auto start = std::chrono::steady_clock::now();
    Decoder decoder(decoderProgram());
    const Study study = findStudies(std::array{folder}, decoder).studies.at(0);
    const Findings findings = Analyser(models, decoder, study).analyse({});
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    int frames = 0;
    for (const Run& run : study.runs) {
        frames += run.frameCount;
    }
    return {{"seconds", elapsed.count()},
            {"frames", frames},
            {"runs_used", std::ranges::count_if(findings.runs, &RunFindings::isUsed)}};
}

}  // namespace
}  // namespace cathlens::test

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    std::cout << cathlens::test::timeDraft(arguments.at(0));
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
