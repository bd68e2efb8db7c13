// The DICOM helper: runs the one errand on its standard input, as core/exchange/ErrandJson.h describes.

#include <dcmtk/oflog/oflog.h>

#include <csignal>
#include <iostream>

#include "HelperLimits.h"
#include "dicom/Deidentification.h"
#include "dicom/ResultObjects.h"
#include "exchange/ErrandJson.h"
#include "language/Translation.h"
#include "pacs/Query.h"
#include "pacs/Retrieve.h"
#include "pacs/Store.h"

namespace cathlens {
namespace {

void say(const nlohmann::json& message) {
    std::cout << message.dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace) << '\n'
              << std::flush;
}

/// Each report also tells CathLens that the errand is alive.
Progress progressEveryTenthOfASecond() {
    using Clock = std::chrono::steady_clock;
    return {
        {}, [last = Clock::time_point(), done = -1](const ProgressStep& step) mutable {
            if (std::exchange(done, step.done) != step.done || Clock::now() - last > std::chrono::milliseconds(100)) {
                last = Clock::now();
                say({{"done", step.done}, {"total", step.total}});
            }
        }};
}

nlohmann::json answerTo(const std::string& kind, const nlohmann::json& errand) {
    const Progress progress = progressEveryTenthOfASecond();
    if (kind == "find") {
        return find(errand, progress);
    }
    if (kind == "store") {
        return store(errand, progress);
    }
    if (kind == "results") {
        return writeResults(errand);
    }
    if (kind == "retrieve") {
        retrieve(errand, progress);
    } else if (kind == "deidentify") {
        deidentify(errand, progress);
    } else {
        echo(errand);
    }
    return nullptr;
}

}  // namespace

}  // namespace cathlens

int main() try {
    cathlens::limitHelper(6);
    cathlens::useTranslations();
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    OFLog::configure(OFLogger::OFF_LOG_LEVEL);
    try {
        const auto request = nlohmann::json::from_cbor(std::cin);
        cathlens::say({{"answer", cathlens::answerTo(request.at("kind"), request.at("errand"))}});
    } catch (const std::exception& error) {
        cathlens::say({{"failure", error.what()}});
    }
    return 0;
} catch (const std::exception&) {
    return 1;
}
