#include "packs/TorchFile.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <optional>

#include "errors/InputError.h"
#include "files/Files.h"
#include "files/ZipFile.h"
#include "language/Translation.h"
#include "packs/Pickle.h"

namespace cathlens {
namespace {

using Value = Pickle::Value;
using Kind = Pickle::Kind;
using StorageReader = std::function<std::string(const std::string&)>;

/// Several times a full-size checkpoint with its optimiser.
constexpr std::uintmax_t limitInMegabytes = 2048;

void require(bool condition) {
    if (!condition) {
        throw InputError(translated("is damaged, or not a checkpoint that torch.save wrote"));
    }
}

std::map<std::string, const Value*> entriesOf(const Pickle& pickle, const Value& dictionary) {
    std::map<std::string, const Value*> entries;
    for (size_t index = 1; index < dictionary.entries.size(); index += 2) {
        entries[pickle[dictionary.entries[index - 1]].text] = &pickle[dictionary.entries[index]];
    }
    return entries;
}

std::vector<std::int64_t> numbersOf(const Pickle& pickle, Pickle::Id sequence) {
    std::vector<std::int64_t> numbers;
    for (const Pickle::Id item : pickle[sequence].items) {
        require(pickle[item].kind == Kind::integer && pickle[item].number >= 0 && numbers.size() < 8);
        numbers.push_back(pickle[item].number);
    }
    return numbers;
}

/// A tensor is a view of a storage, which need be neither dense nor in order.
WeightArray gather(std::string_view storage, std::int64_t offset, const std::vector<std::int64_t>& shape,
                   const std::vector<std::int64_t>& strides) {
    const auto stored = static_cast<std::int64_t>(storage.size() / sizeof(float));
    std::int64_t count = 1;
    for (const std::int64_t extent : shape) {
        count *= extent;
        require(count <= stored && strides.size() == shape.size());
    }
    WeightArray array{shape, std::vector<float>(static_cast<size_t>(count))};
    std::int64_t element = 0;
    for (float& value : array.values) {
        std::int64_t position = offset;
        std::int64_t rest = element++;
        for (size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
            position += rest % shape[axis] * strides[axis];
        }
        require(position >= 0 && position < stored);
        std::memcpy(&value, &storage[static_cast<size_t>(position) * sizeof value], sizeof value);
    }
    return array;
}

/// The call is _rebuild_tensor_v2(storage, offset, shape, strides, ...), and the storage ("storage", type, key, ...).
WeightArray tensorOf(const Pickle& pickle, const std::string& name, const Value& call, const StorageReader& storageOf) {
    if (call.kind != Kind::call || call.text != "torch._utils._rebuild_tensor_v2" || call.items.size() < 4) {
        throw InputError(translated("its entry \"{:.60}\" is not a tensor; save the model's state_dict()", name));
    }
    const Value& storage = pickle[call.items[0]];
    require(storage.kind == Kind::persistent && storage.items.size() >= 3);
    if (const std::string& type = pickle[storage.items[1]].text; type != "torch.FloatStorage") {
        throw InputError(translated("{:.60} is stored as {:.60}, not as float32", name, type));
    }
    WeightArray array = gather(storageOf(pickle[storage.items[2]].text), pickle[call.items[1]].number,
                               numbersOf(pickle, call.items[2]), numbersOf(pickle, call.items[3]));
    if (!std::ranges::all_of(array.values, [](float value) { return std::isfinite(value); })) {
        throw InputError(translated("{:.60} holds a value that is not a number", name));
    }
    return array;
}

Weights stateOf(const Pickle& pickle, const StorageReader& storageOf) {
    auto entries = entriesOf(pickle, pickle.root());
    if (const auto nested = entries.find("state_dict"); nested != entries.end()) {
        entries = entriesOf(pickle, *nested->second);
    }
    if (entries.empty()) {
        throw InputError(translated("holds no state_dict"));
    }
    // Counts every reading, since many tensors can name one storage.
    std::uintmax_t bytesRead = 0;
    const auto bounded = [&](const std::string& key) {
        std::string storage = storageOf(key);
        bytesRead += storage.size();
        require(bytesRead <= limitInMegabytes << 20U);
        return storage;
    };
    Weights weights;
    for (const auto& [name, value] : entries) {
        if (!name.ends_with("num_batches_tracked")) {
            weights[name] = tensorOf(pickle, name, *value, bounded);
        }
    }
    return weights;
}

Weights readZipFormat(std::string_view bytes) {
    const ZipFile zip(bytes);
    const std::vector<std::string> names = zip.names();
    const auto index = std::ranges::find_if(names, [](const std::string& name) { return name.ends_with("/data.pkl"); });
    require(index != names.end());
    const std::string folder = index->substr(0, index->rfind('/'));
    const std::string text = zip.read(*index, 64);
    std::string_view rest = text;
    return stateOf(Pickle(rest), [&](const std::string& key) { return zip.read(folder + "/data/" + key, 512); });
}

/// Before PyTorch 1.6: three pickles of preamble, the object, the storages' keys, then each one's length and elements.
Weights readLegacyFormat(std::string_view bytes) {
    require(bytes.starts_with("\x80\x02\x8a\x0a\x6c\xfc\x9c\x46"));
    std::vector<Pickle> pickles;
    while (pickles.size() < 5) {
        pickles.emplace_back(bytes);
    }
    const Pickle& object = pickles[3];
    const Pickle& keys = pickles[4];
    std::map<std::string, size_t> elementSizes;
    for (const Value& value : object.values()) {
        if (value.kind == Kind::persistent && value.items.size() >= 3) {
            const std::string& type = object[value.items[1]].text;
            require(type == "torch.FloatStorage" || type == "torch.LongStorage");
            elementSizes[object[value.items[2]].text] = type == "torch.FloatStorage" ? 4 : 8;
        }
    }
    std::map<std::string, std::string_view> storages;
    for (const Pickle::Id key : keys.root().items) {
        std::uint64_t count = 0;
        require(bytes.size() >= sizeof count && elementSizes.contains(keys[key].text));
        std::memcpy(&count, bytes.data(), sizeof count);
        bytes.remove_prefix(sizeof count);
        const size_t size = elementSizes[keys[key].text];
        require(count <= bytes.size() / size);
        storages[keys[key].text] = bytes.substr(0, count * size);
        bytes.remove_prefix(count * size);
    }
    return stateOf(object, [&](const std::string& key) { return std::string(storages[key]); });
}

}  // namespace

Weights readTorchFile(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, limitInMegabytes);
    try {
        return bytes.starts_with("PK") ? readZipFormat(bytes) : readLegacyFormat(bytes);
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    }
}

}  // namespace cathlens
