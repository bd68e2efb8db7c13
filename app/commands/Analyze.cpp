#include "Locations.h"
#include "analysis/Analyser.h"
#include "commands/FindingsOutput.h"
#include "commands/Opening.h"
#include "documents/ReviewJson.h"
#include "files/JsonFile.h"

namespace cathlens {

void runCommand(const AnalyzeOptions& options) {
    Decoder decoder(decoderProgram());
    FoundStudies found = openStudies(options.paths, decoder);
    if (options.joinClips) {
        joinClips(found.studies);
    }
    Review review;
    if (options.clinical) {
        if (found.studies.size() > 1) {
            throw InputError(*options.clinical, std::format("holds one patient's values, but the paths hold {} studies",
                                                            found.studies.size()));
        }
        review.clinical = readJsonFile(*options.clinical, 1, parseClinicalValues);
    }
    ModelCache models({packLibraries(), options.models.packs, options.models.device});

    Json studies = Json::array();
    for (const Study& study : found.studies) {
        const Findings findings = Analyser(models.modelsFor(study), decoder, study).analyse(review, terminalProgress());
        if (options.json) {
            studies.push_back(findingsJson(study, findings));
        } else {
            printFindings(study, findings);
        }
    }
    if (options.json) {
        printJson({{"studies", studies}, {"skipped", skippedJson(found.skipped)}});
    } else {
        printSkipped(found.skipped);
        printLine("Research software, not a medical device.");
    }
}

}  // namespace cathlens
