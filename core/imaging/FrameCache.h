#pragma once

#include <list>
#include <map>

#include "imaging/FrameSource.h"
#include "jobs/Worker.h"

namespace cathlens {

/// Keeps the most recently used frames, up to a number of bytes. Thread-safe.
class FrameCache final : public FrameSource {
public:
    /// Holds either pixels or the reason why there are none.
    struct Entry {
        cv::Mat pixels;
        std::string failure;
    };

    /// `source` is called from one thread at a time.
    FrameCache(FrameSource& source, size_t capacityInBytes);
    ~FrameCache() override;

    cv::Mat frame(const Run& run, int index) override;

    /// Never waits. A frame that is not here yet is fetched in the background, newest request first.
    std::optional<Entry> request(const Run& run, int index);

    [[nodiscard]] size_t bytesHeld() const;

private:
    using Key = std::pair<std::uint64_t, int>;
    struct Wish {
        Run run;
        int index;
    };

    std::optional<Entry> find(const Key& key);
    Entry fetch(const Run& run, int index);
    void store(const Key& key, const Entry& entry);
    void fetchNewestWish();

    FrameSource& source_;
    const size_t capacityInBytes_;
    std::mutex sourceMutex_;

    mutable std::mutex mutex_;
    std::list<std::pair<Key, Entry>> newestFirst_;
    std::map<Key, decltype(newestFirst_)::iterator> positions_;
    size_t bytesHeld_ = 0;
    std::deque<Wish> wishes_;

    Worker fetcher_;
};

}  // namespace cathlens
