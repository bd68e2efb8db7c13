#include "imaging/FrameCache.h"

#include <malloc.h>

#include <algorithm>

#include "errors/InputError.h"
#include "jobs/Parallel.h"
#include "jobs/Progress.h"

namespace cathlens {
namespace {

/// Enough for six panes and their look-ahead. An older wish is for a frame that has gone by.
constexpr size_t mostWishes = 64;

size_t bytesOf(const FrameCache::Entry& entry) {
    return entry.pixels.total() * entry.pixels.elemSize() + entry.failure.size() + FrameCache::bytesOfBookkeeping;
}

}  // namespace

FrameCache::FrameCache(FrameSource& source, size_t capacityInBytes)
    : source_(source), capacityInBytes_(capacityInBytes), fetcherCount_(std::min(coreCount(), 4) + 1) {
    while (std::ssize(fetchers_) < fetcherCount_) {
        fetchers_.emplace_back([this](const std::stop_token& stop) { grantWishes(stop); });
    }
}

cv::Mat FrameCache::frame(const Run& run, int index) {
    const Key key{run.handle, index, run.shuttered};
    std::unique_lock lock(mutex_);
    Entry entry;
    if (const Entry* held = find(key)) {
        entry = *held;
    } else {
        lock.unlock();
        entry = read(run, index);
        lock.lock();
        store(key, entry);
    }
    return entry.pixels.empty() ? throw InputError(entry.failure) : entry.pixels;
}

std::optional<FrameCache::Entry> FrameCache::request(const std::shared_ptr<const Run>& run, int index) {
    return findOrWishFor({{run->handle, index, run->shuttered}, run, /*isDue=*/true});
}

std::optional<FrameCache::Entry> FrameCache::anticipate(const std::shared_ptr<const Run>& run, int index) {
    return findOrWishFor({{run->handle, index, run->shuttered}, run, /*isDue=*/false});
}

size_t FrameCache::bytesHeld() const {
    const std::scoped_lock lock(mutex_);
    return bytesHeld_;
}

const FrameCache::Entry* FrameCache::find(const Key& key) {
    const auto found = positions_.find(key);
    if (found == positions_.end()) {
        return nullptr;
    }
    newestFirst_.splice(newestFirst_.begin(), newestFirst_, found->second);
    return &found->second->second;
}

std::optional<FrameCache::Entry> FrameCache::findOrWishFor(const Wish& wish) {
    const std::scoped_lock lock(mutex_);
    if (const Entry* held = find(wish.key)) {
        return *held;
    }
    if (const auto earlier = std::ranges::find(wishes_, wish.key, &Wish::key); earlier != wishes_.end()) {
        *earlier = {wish.key, wish.run, wish.isDue || earlier->isDue};
    } else if (!beingFetched_.contains(wish.key)) {
        wishes_.push_back(wish);
        if (wishes_.size() > mostWishes) {
            wishes_.pop_front();
        }
        wished_.notify_one();
    }
    return std::nullopt;
}

std::deque<FrameCache::Wish>::iterator FrameCache::nextWish() {
    std::erase_if(wishes_, [&](const Wish& wish) { return wish.run.expired() || positions_.contains(wish.key); });
    // No run gets every fetcher, so that the other panes play on while one file hangs its codec.
    const auto mayStart = [&](const Wish& wish) {
        return std::ranges::count(beingFetched_, wish.key.run, &Key::run) < fetcherCount_ - 1;
    };
    const auto due = std::ranges::find_if(wishes_, [&](const Wish& wish) { return wish.isDue && mayStart(wish); });
    return due != wishes_.end() ? due : std::ranges::find_if(wishes_, mayStart);
}

void FrameCache::store(const Key& key, const Entry& entry) {
    if (positions_.contains(key)) {
        return;  // Another thread was quicker.
    }
    positions_[key] = newestFirst_.emplace(newestFirst_.begin(), key, entry);
    bytesHeld_ += bytesOf(entry);
    while (bytesHeld_ > capacityInBytes_) {
        bytesHeld_ -= bytesOf(newestFirst_.back().second);
        bytesDropped_ += bytesOf(newestFirst_.back().second);
        positions_.erase(newestFirst_.back().first);
        newestFirst_.pop_back();
    }
}

FrameCache::Entry FrameCache::read(const Run& run, int index) {
    // Each thread's heap keeps what was dropped from it, which together would double the cache.
    if (bytesDropped_ > capacityInBytes_ / 6) {
        bytesDropped_ = 0;
        malloc_trim(0);
    }
    try {
        return {.pixels = source_.frame(run, index)};
    } catch (const Cancelled&) {
        throw;  // It says nothing about the frame.
    } catch (const std::exception& error) {
        return {.failure = error.what()};
    }
}

void FrameCache::grantWishes(const std::stop_token& stop) try {
    std::unique_lock lock(mutex_);
    auto next = wishes_.end();
    const auto hasWork = [&] {
        next = nextWish();
        return next != wishes_.end();
    };
    while (wished_.wait(lock, stop, hasWork) && !stop.stop_requested()) {
        const Key key = next->key;
        const std::shared_ptr<const Run> run = next->run.lock();
        wishes_.erase(next);
        if (run) {
            beingFetched_.insert(key);
            lock.unlock();
            const Entry entry = read(*run, key.index);
            lock.lock();
            beingFetched_.erase(key);
            store(key, entry);
        }
    }
} catch (const Cancelled&) {
    return;  // The source has stopped for good.
}

}  // namespace cathlens
