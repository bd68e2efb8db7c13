#include "Locations.h"
#include "commands/Opening.h"
#include "errors/InputError.h"
#include "imaging/Display.h"
#include "imaging/Pictures.h"

namespace cathlens {
namespace {

void writeFrames(const Run& run, Decoder& decoder, const std::filesystem::path& folder) {
    const Progress progress = terminalProgress();
    for (int frame = 0; frame < run.frameCount; ++frame) {
        progress.report({"Exporting", frame, run.frameCount});
        try {
            writePng(folder / std::format("frame-{:05}.png", frame + 1),
                     windowed(decoder.frame(run, frame), run.window));
        } catch (const InputError& error) {
            throw InputError(run.file, error.what());
        }
    }
}

}  // namespace

void runCommand(const ExportOptions& options) {
    Decoder decoder(decoderProgram());
    const FoundStudies found = openStudies({options.file}, decoder);
    if (found.studies.size() > 1 || found.studies.front().runs.size() > 1) {
        throw InputError(options.file, "holds several runs; name the file of one");
    }
    // Overwriting would lose the earlier export, and leave its last frames at the end of a shorter run.
    if (std::filesystem::exists(options.out / "frame-00001.png")) {
        throw InputError(options.out, "already holds exported frames; choose another folder");
    }
    const Run& run = found.studies.front().runs.front();
    writeFrames(run, decoder, options.out);
    if (options.json) {
        printJson({{"frames", run.frameCount}, {"out", std::filesystem::absolute(options.out).string()}});
    } else {
        printLine(std::format("Wrote {} frames to {}", run.frameCount, options.out.string()));
    }
}

}  // namespace cathlens
