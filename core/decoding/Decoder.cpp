#include "decoding/Decoder.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

#include "decoding/Channel.h"
#include "errors/InputError.h"
#include "jobs/Progress.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

std::array<int, 2> socketPair() {
    std::array<int, 2> sockets{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), translated("Cannot connect to the decoder"));
    }
    return sockets;
}

}  // namespace

class Decoder::Helper {
public:
    Helper(std::string program, std::array<int, 2> sockets, std::chrono::milliseconds patience)
        : channel_(sockets[0], patience) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, sockets[1], STDIN_FILENO);
        // Codecs print what they are reading, and logs must hold no patient details.
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
        std::array<char*, 2> arguments{program.data(), nullptr};
        const int error = posix_spawn(&process_, program.c_str(), &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(sockets[1]);
        if (error != 0) {
            throw std::system_error(error, std::generic_category(), translated("Cannot start {}", program));
        }
        // Several start at once when a study opens, and must not stall the window.
        setpriority(PRIO_PROCESS, static_cast<id_t>(process_), getpriority(PRIO_PROCESS, 0) + 5);
    }

    ~Helper() {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }

    [[nodiscard]] const Channel& channel() const { return channel_; }

private:
    Channel channel_;
    pid_t process_ = 0;
};

Decoder::Decoder(std::filesystem::path helperProgram, std::stop_token stop, std::chrono::milliseconds patience)
    : helperProgram_(std::move(helperProgram)), stop_(std::move(stop)), patience_(patience) {}

Decoder::~Decoder() = default;

Description Decoder::describe(const std::filesystem::path& file) {
    Description description;
    ask({.file = file}, {}, [&](const Channel& channel) { description = decodeDescription(channel.receive()); });
    for (Run& run : description.study.runs) {
        static std::atomic<std::uint64_t> opened;
        run.file = file;
        run.handle = ++opened;
    }
    return description;
}

cv::Mat Decoder::frame(const Run& run, int index) {
    DecodeRequest request{.file = run.file, .fileStamp = run.fileStamp, .frame = index, .shuttered = run.shuttered};
    if (!run.frameFiles.empty()) {
        const auto& [file, stamp] = run.frameFiles.at(static_cast<size_t>(index));
        request = {.file = file, .fileStamp = stamp, .frame = 0, .shuttered = run.shuttered};
    }
    cv::Mat frame(run.rows, run.columns, run.brightestValue > 255 ? CV_16U : CV_8U);
    ask(request, run.handle, [&](const Channel& channel) {
        if (!channel.receiveInto({frame.ptr<char>(), frame.total() * frame.elemSize()})) {
            throw InputError(translated("frame {} is not of the size that the header gives", index + 1));
        }
    });
    return frame;
}

std::unique_ptr<Decoder::Helper>& Decoder::helperOfThread(std::optional<std::uint64_t> run) {
    const std::scoped_lock lock(mutex_);
    if (run && fatalRuns_.contains(*run)) {
        throw InputError(fatalRuns_.at(*run));
    }
    return helpers_[std::this_thread::get_id()];
}

void Decoder::ask(const DecodeRequest& request, std::optional<std::uint64_t> run,
                  const std::function<void(const Channel&)>& takeAnswer) {
    std::unique_ptr<Helper>& helper = helperOfThread(run);
    if (!helper) {
        helper = std::make_unique<Helper>(helperProgram_, socketPair(), patience_);
    }
    try {
        const std::stop_callback interruption(stop_, [&channel = helper->channel()] { channel.interrupt(); });
        helper->channel().send(encodeRequest(request));
        if (const std::string failure = helper->channel().receive(); !failure.empty()) {
            throw InputError(failure);
        }
        takeAnswer(helper->channel());
    } catch (const ChannelBroken& broken) {
        helper.reset();
        if (stop_.stop_requested()) {
            throw Cancelled();
        }
        const std::string reason = translated("the decoder {} on this file, which may be damaged", broken.what());
        if (run) {
            const std::scoped_lock lock(mutex_);
            fatalRuns_[*run] = reason;
        }
        throw InputError(reason);
    }
}

}  // namespace cathlens
