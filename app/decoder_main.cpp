// The decoding helper: answers requests on its standard input until CathLens closes it.

#include <sys/resource.h>
#include <unistd.h>

#include <opencv2/core/utility.hpp>

#include "decoding/Channel.h"
#include "decoding/Protocol.h"
#include "formats/FileReader.h"

namespace cathlens {
namespace {

std::string answer(const DecodeRequest& request, FileReader& reader) {
    if (!request.frame) {
        return encodeDescription(reader.describe(request.file));
    }
    const cv::Mat frame = reader.frame(request.file, request.fileStamp, *request.frame, request.shuttered);
    return {frame.ptr<char>(), frame.total() * frame.elemSize()};
}

void serve(const Channel& channel) {
    FileReader reader;
    while (true) {
        const DecodeRequest request = decodeRequest(channel.receive());
        std::string failure;
        std::string result;
        // Ends a codec that never returns, even when CathLens is no longer there to do it.
        alarm(120);
        try {
            result = answer(request, reader);
        } catch (const std::bad_alloc&) {
            failure = "decoding it needs more than the limit of 4 GB of memory";
        } catch (const std::exception& error) {
            failure = error.what();
        }
        alarm(0);
        channel.send(failure);
        channel.send(result);
    }
}

}  // namespace
}  // namespace cathlens

int main() {
    const rlimit memory{.rlim_cur = 4ULL << 30U, .rlim_max = 4ULL << 30U};
    setrlimit(RLIMIT_DATA, &memory);
    const rlimit noCoreDump{};  // It would hold patient details.
    setrlimit(RLIMIT_CORE, &noCoreDump);
    cv::setNumThreads(0);  // CathLens runs as many helpers as it wants cores.
    try {
        cathlens::serve({STDIN_FILENO, {}});
    } catch (const cathlens::ChannelBroken&) {
        return 0;
    } catch (const std::exception&) {
        return 1;
    }
}
