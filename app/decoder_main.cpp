// The decoding helper: answers requests on its standard input until CathLens closes it.

#include <unistd.h>

#include <opencv2/core/utility.hpp>

#include "HelperLimits.h"
#include "decoding/Channel.h"
#include "decoding/Protocol.h"
#include "formats/FileReader.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

void answer(const DecodeRequest& request, FileReader& reader, const Channel& channel) {
    std::string failure;
    std::string description;
    cv::Mat frame;
    // Ends a codec that never returns, even when CathLens is no longer there to do it.
    alarm(120);
    try {
        if (request.frame) {
            frame = reader.frame(request.file, request.fileStamp, *request.frame, request.shuttered);
        } else {
            description = encodeDescription(reader.describe(request.file));
        }
    } catch (const std::bad_alloc&) {
        failure = translated("decoding it needs more than the limit of 4 GB of memory");
    } catch (const std::exception& error) {
        failure = error.what();
    }
    alarm(0);
    channel.send(failure);
    if (failure.empty()) {
        channel.send(request.frame ? std::string_view(frame.ptr<char>(), frame.total() * frame.elemSize())
                                   : description);
    }
}

void serve(const Channel& channel) {
    FileReader reader;
    while (true) {
        answer(decodeRequest(channel.receive()), reader, channel);
    }
}

}  // namespace
}  // namespace cathlens

int main() {
    cathlens::limitHelper(4);
    cathlens::useTranslations();
    cv::setNumThreads(0);  // CathLens runs as many helpers as it wants cores.
    try {
        cathlens::serve({STDIN_FILENO, {}});
    } catch (const cathlens::ChannelBroken&) {
        return 0;
    } catch (const std::exception&) {
        return 1;
    }
}
