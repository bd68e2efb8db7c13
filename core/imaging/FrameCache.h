#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "imaging/FrameSource.h"

namespace cathlens {

/// Keeps the most recently used frames, up to a number of bytes. Thread-safe.
class FrameCache final : public FrameSource {
public:
    /// Holds either pixels or the reason why there are none.
    struct Entry {
        cv::Mat pixels;
        std::string failure;
    };

    /// What the heap spends on each entry besides its pixels. It counts towards the capacity.
    static constexpr size_t bytesOfBookkeeping = 512;

    /// `source` is called from several threads at once.
    FrameCache(FrameSource& source, size_t capacityInBytes);

    cv::Mat frame(const Run& run, int index) override;

    /// Never waits. A frame that is not here yet is fetched in the background.
    std::optional<Entry> request(const std::shared_ptr<const Run>& run, int index);
    /// The same for a frame that can wait: it is fetched only when no request does.
    std::optional<Entry> anticipate(const std::shared_ptr<const Run>& run, int index);

    [[nodiscard]] size_t bytesHeld() const;

private:
    struct Key {
        std::uint64_t run;
        int index;
        bool shuttered;

        auto operator<=>(const Key&) const = default;
    };
    struct Wish {
        Key key;
        /// Expires when nothing shows the run any more.
        std::weak_ptr<const Run> run;
        bool isDue;
    };

    // These three need the lock.
    const Entry* find(const Key& key);
    std::deque<Wish>::iterator nextWish();
    void store(const Key& key, const Entry& entry);

    std::optional<Entry> findOrWishFor(const Wish& wish);
    Entry read(const Run& run, int index);
    void grantWishes(const std::stop_token& stop);

    FrameSource& source_;
    const size_t capacityInBytes_;
    const int fetcherCount_;
    mutable std::mutex mutex_;
    std::condition_variable_any wished_;
    std::list<std::pair<Key, Entry>> newestFirst_;
    std::map<Key, decltype(newestFirst_)::iterator> positions_;
    size_t bytesHeld_ = 0;
    /// Since memory was last given back to the system.
    std::atomic<size_t> bytesDropped_ = 0;
    std::deque<Wish> wishes_;
    std::set<Key> beingFetched_;
    std::vector<std::jthread> fetchers_;
};

}  // namespace cathlens
