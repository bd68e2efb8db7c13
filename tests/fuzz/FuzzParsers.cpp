// Gives each input to every parser of ours that takes a file from outside. Only an InputError is a proper refusal.

#include <dcmtk/oflog/oflog.h>

extern "C" {
#include <libavutil/log.h>
}

#include "errors/InputError.h"
#include "formats/FileReader.h"
#include "imaging/Look.h"
#include "imaging/Loop.h"
#include "packs/Safetensors.h"
#include "packs/TorchFile.h"
#include "tables/Table.h"

namespace cathlens {
namespace {

void attempt(const auto& parse) {
    try {
        parse();
    } catch (const InputError&) {
        return;
    }
}

void play(FileReader& reader, const std::filesystem::path& file, const Description& description) {
    for (const Run& run : description.study.runs) {
        Loop loop(run);
        loop.advance(Milliseconds(100), Repeat::sweep);
        loop.matchPhase(loop);
        pictureOf(reader.frame(file, run.fileStamp, loop.frame(), /*shuttered=*/true), run, {.window = run.window});
    }
}

void readImages(const std::filesystem::path& file) {
    FileReader reader;
    const Description description = reader.describe(file);
    play(reader, file, description);
    for (const std::string& member : description.members) {
        attempt([&] { play(reader, file / member, reader.describe(file / member)); });
    }
}

}  // namespace
}  // namespace cathlens

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    using namespace cathlens;
    OFLog::configure(OFLogger::OFF_LOG_LEVEL);
    av_log_set_level(AV_LOG_QUIET);
    const TemporaryFile file;
    file.append({data, size});
    attempt([&] { readImages(file.path()); });
    attempt([&] { readTable(file.path()); });
    attempt([&] { readTorchFile(file.path()); });
    attempt([&] { parseSafetensors({data, size}); });
    return 0;
}
