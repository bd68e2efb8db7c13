#include "dicom/FrameIndex.h"

#include <array>
#include <span>

#include "imaging/Limits.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

constexpr std::uint64_t itemHeaderBytes = 8;
constexpr size_t mostFragments = 2'000'000;
/// Some machines pad the pixels to a disc sector.
constexpr std::uint64_t mostPadding = 2048;

struct Fragment {
    ByteRange bytes;
    /// It opens as a JPEG, JPEG-LS, JPEG 2000 or JP2 picture does.
    bool looksLikeStart = false;
};

/// The last one may reach beyond the file.
std::vector<Fragment> readItems(std::istream& file, ByteRange rest) {
    constexpr std::uint32_t itemTag = 0xE000FFFE;
    std::vector<Fragment> items;
    for (std::uint64_t at = rest.start; at + itemHeaderBytes <= rest.start + rest.length;) {
        std::array<std::uint32_t, 3> words{};
        file.seekg(static_cast<std::streamoff>(at)).read(reinterpret_cast<char*>(words.data()), sizeof words);
        const auto [tag, length, opening] = words;
        if (tag != itemTag) {
            break;
        }
        if (items.size() == mostFragments) {
            throw InputError(translated("its pixels are in more than the limit of {} fragments", mostFragments));
        }
        const bool looksLikeStart = (opening & 0xFFFFFFU) == 0xFFD8FF || opening == 0x51FF4FFF || opening == 0x0C000000;
        items.push_back({{at + itemHeaderBytes, length}, looksLikeStart});
        at += itemHeaderBytes + length;
    }
    file.clear();
    return items;
}

/// Empty unless the table agrees with the fragments that are there.
std::vector<size_t> startsByTable(std::istream& file, ByteRange table, std::span<const Fragment> fragments,
                                  size_t frames) {
    std::vector<std::uint32_t> offsets(frames);
    if (table.length != frames * sizeof offsets[0]) {
        return {};
    }
    file.seekg(static_cast<std::streamoff>(table.start))
        .read(reinterpret_cast<char*>(offsets.data()), static_cast<std::streamsize>(table.length));
    std::vector<size_t> starts;
    for (size_t fragment = 0; fragment < fragments.size() && starts.size() < frames; ++fragment) {
        const std::uint64_t offset = fragments[fragment].bytes.start - fragments.front().bytes.start;
        if (offset > offsets[starts.size()]) {
            return {};
        }
        if (offset == offsets[starts.size()]) {
            starts.push_back(fragment);
        }
    }
    // A table of offsets that are all too large would make one frame of the whole run.
    const auto pictures = std::ranges::count_if(fragments, &Fragment::looksLikeStart);
    return starts.empty() || starts.front() != 0 || pictures > std::ssize(starts) ? std::vector<size_t>{} : starts;
}

std::vector<size_t> startsByContent(std::span<const Fragment> fragments, bool eachIsAFrame) {
    std::vector<size_t> starts;
    for (size_t fragment = 0; fragment < fragments.size(); ++fragment) {
        if (fragment == 0 || eachIsAFrame || fragments[fragment].looksLikeStart) {
            starts.push_back(fragment);
        }
    }
    return starts;
}

FrameIndex withVerdict(FrameIndex index, int declaredFrames) {
    if (std::ssize(index.frames) < declaredFrames) {
        index.damage = cutShort(std::ssize(index.frames), declaredFrames);
    } else if (std::ssize(index.frames) > declaredFrames) {
        index.frames.resize(static_cast<size_t>(declaredFrames));
        index.damage = translated("it holds more pixels than the {} frames that its header gives", declaredFrames);
    }
    return index;
}

}  // namespace

FrameIndex indexPlainFrames(ByteRange pixels, std::uint64_t fileSize, std::uint64_t frameBytes, int declaredFrames) {
    const std::uint64_t declaredBytes = frameBytes * static_cast<std::uint64_t>(declaredFrames);
    const bool isPadded = pixels.length >= declaredBytes && pixels.length - declaredBytes < mostPadding;
    // A wrong number of frames leaves whole ones. Wrong rows or columns would shear them all.
    if (!isPadded && pixels.length % frameBytes > 1) {
        throw InputError(
            translated("its header describes {} bytes of pixels, but it has {}", declaredBytes, pixels.length));
    }
    const std::uint64_t present = std::min(isPadded ? declaredBytes : pixels.length, fileSize - pixels.start);
    FrameIndex index;
    for (std::uint64_t at = 0; at + frameBytes <= present && at <= declaredBytes; at += frameBytes) {
        index.frames.push_back({{pixels.start + at, frameBytes}});
    }
    return withVerdict(std::move(index), declaredFrames);
}

FrameIndex indexFragments(std::istream& file, ByteRange rest, int declaredFrames, bool neverSplit) {
    const std::vector<Fragment> items = readItems(file, rest);
    if (items.size() < 2) {
        return withVerdict({}, declaredFrames);
    }
    const auto fragments = std::span(items).subspan(1);
    const ByteRange last = items.back().bytes;
    const bool lastIsCut = last.start + last.length > rest.start + rest.length;

    auto starts = startsByTable(file, items.front().bytes, fragments, static_cast<size_t>(declaredFrames));
    if (starts.empty()) {
        // Going by the count keeps the numbers right after a frame whose start is damaged. But a split run that is cut
        // short can have that count by chance.
        const bool mostAreStarts = 2 * std::ranges::count_if(fragments, &Fragment::looksLikeStart) > declaredFrames + 1;
        starts = startsByContent(fragments, neverSplit || (std::ssize(fragments) == declaredFrames && mostAreStarts));
    }
    if (!lastIsCut) {
        starts.push_back(fragments.size());
    }
    FrameIndex index;
    for (size_t frame = 0; frame + 1 < starts.size(); ++frame) {
        std::ranges::transform(fragments.subspan(starts[frame], starts[frame + 1] - starts[frame]),
                               std::back_inserter(index.frames.emplace_back()), &Fragment::bytes);
    }
    return withVerdict(std::move(index), declaredFrames);
}

}  // namespace cathlens
