#include "packs/Pack.h"

#include <algorithm>
#include <array>
#include <format>

#include "clinical/ClinicalValues.h"
#include "files/JsonFile.h"
#include "language/Translation.h"
#include "packs/Checksum.h"
#include "packs/Safetensors.h"

namespace cathlens {
namespace {

using nlohmann::json;

constexpr int formatVersion = 3;
constexpr std::array<std::string_view, 5> taskNames{translatable("anatomy"), translatable("regressor"),
                                                    translatable("treatment"), translatable("filter"),
                                                    translatable("selector")};
constexpr std::array<std::string_view, 3> samplingNames{"adjacent", "full-sequence", "representative-set"};
constexpr std::array<std::string_view, 3> trainedOnNames{"patients", "simulation", "nothing"};

/// Lists each architecture's manifest keys once, for reading and writing, with the range that every number must be in.
void visitFields(AnatomyArchitecture& network, const auto& field) {
    field("input_size", network.inputSize, 64, 2048);
    field("widths", network.widths, 1, 1024);
    field("strip_width", network.stripWidth, 0, 128);
    field("filter_share", network.filterShare, 0, 1);
}

void visitFields(RegressorArchitecture& network, const auto& field) {
    field("width", network.width, 1, 128);
    field("input_size", network.inputSize, 16, 512);
    field("clip_length", network.clipLength, 1, 128);
    field("frames_per_second", network.framesPerSecond, 1, 60);
    field("means", network.means, 0, 1);
    field("deviations", network.deviations, 1e-3, 1);
    field("score_scale", network.scoreScale, 1, 1000);
    field("logarithmic", network.logarithmic, 0, 1);
    field("disease_head", network.diseaseHead, 0, 1);
    field("folds", network.folds, 1, 10);
}

void visitFields(ClassifierArchitecture& network, const auto& field) {
    field("width", network.width, 1, 128);
    field("input_size", network.inputSize, 32, 1024);
    field("mean", network.mean, 0, 1);
    field("deviation", network.deviation, 1e-3, 1);
    field("flattened", network.flattened, 0, 1);
}

void visitFields(FilterArchitecture& filter, const auto& field) {
    visitFields(filter.network, field);
    field("filter_share", filter.filterShare, 0, 1);
}

void visitFields(SelectorArchitecture& selector, const auto& field) {
    visitFields(selector.network, field);
}

void visitFields(TreatmentArchitecture& treatment, const auto& field) {
    visitFields(treatment.network, field);
    field("channels", treatment.network.channels, 0, 7);
    field("frames_per_second", treatment.framesPerSecond, 1, 1000);
    field("key_frames", treatment.usesKeyFrames, 0, 1);
    field("filter", treatment.usesFilter, 0, 1);
    field("folds", treatment.network.folds, 1, 10);
    field("clinical_means", treatment.network.clinicalMeans, 0, 1000);
    field("clinical_deviations", treatment.network.clinicalDeviations, 0, 1000);
}

/// What the treatment paper leaves open and CathLens decides in one way only.
json conventionsOfTreatment() {
    return {{"residual", "linear shortcut"}, {"missing_values", "training mean"}, {"end_frames", "repeated"}};
}

template <typename Network>
Network parseFields(const json& fields) {
    Network network;
    visitFields(network, [&](const char* key, auto& value, double least, double most) {
        const json& field = fields.at(key);
        // Iterating a number visits it once, so this covers lists too.
        const auto isInRange = [&](const json& each) { return each.is_boolean() || (each >= least && each <= most); };
        if (!std::all_of(field.begin(), field.end(), isInRange)) {
            throw InputError(translated("{} must be between {} and {}", key, least, most));
        }
        field.get_to(value);
    });
    return network;
}

TreatmentArchitecture parseTreatment(const json& fields) {
    auto treatment = parseFields<TreatmentArchitecture>(fields);
    const auto* sampling = std::ranges::find(samplingNames, fields.at("sampling").get<std::string>());
    if (sampling == samplingNames.end()) {
        throw InputError(translated("sampling must be adjacent, full-sequence or representative-set"));
    }
    treatment.sampling = static_cast<FrameSampling>(sampling - samplingNames.begin());
    const json conventions = conventionsOfTreatment();
    for (const auto& [key, value] : conventions.items()) {
        if (fields.at(key) != value) {
            throw InputError(translated("{} must be {}", key, value.dump()));
        }
    }
    const ClassifierArchitecture& network = treatment.network;
    const size_t values = network.clinicalMeans.empty() && network.channels > 0 ? 0 : clinicalFields.size();
    if (network.clinicalMeans.size() != values || network.clinicalDeviations.size() != values) {
        throw InputError(translated("it needs a mean and a deviation for {} clinical values", clinicalFields.size()));
    }
    if (network.channels > 0 && network.channels % 2 == 0) {
        throw InputError(translated("channels must be odd, or 0"));
    }
    return treatment;
}

Architecture parseArchitecture(const std::string& task, const json& fields) {
    if (task == "anatomy") {
        return parseFields<AnatomyArchitecture>(fields);
    }
    if (task == "regressor") {
        auto network = parseFields<RegressorArchitecture>(fields);
        if (network.means.empty() || network.means.size() > 3 || network.deviations.size() != network.means.size()) {
            throw InputError(translated("means and deviations must each list one to three channels"));
        }
        return network;
    }
    if (task == "treatment") {
        return parseTreatment(fields);
    }
    if (task == "filter") {
        return parseFields<FilterArchitecture>(fields);
    }
    if (task == "selector") {
        return parseFields<SelectorArchitecture>(fields);
    }
    throw InputError(translated("the task \"{}\" is not anatomy, regressor, treatment, filter or selector", task));
}

/// Format 1 had one kind of regressor, with one grey, linear network for each side, and one kind of treatment
/// classifier, which took the very next frames at any rate. Before format 3, an anatomy pack had only its U-Net.
json upgraded(json document) {
    if (document.at("format") != 1 && document.at("format") != 2 && document.at("format") != formatVersion) {
        throw InputError(translated("pack format {} needs another version of CathLens; this one reads formats 1 to {}",
                                    document.at("format").dump(), formatVersion));
    }
    if (document.at("format") == 1 && document.at("task") == "regressor") {
        json& network = document.at("architecture");
        network.update({{"means", json::array({network.at("mean")})},
                        {"deviations", json::array({network.at("deviation")})},
                        {"logarithmic", false},
                        {"disease_head", true},
                        {"folds", 1}});
    }
    if (document.at("format") == 1 && document.at("task") == "treatment") {
        json& network = document.at("architecture");
        network.update({{"flattened", false},
                        {"channels", 3},
                        {"sampling", "adjacent"},
                        {"frames_per_second", 1000},
                        {"key_frames", true},
                        {"filter", true},
                        {"folds", 1}});
        network.update(conventionsOfTreatment());
    }
    if (document.at("format") < 3 && document.at("task") == "anatomy") {
        document.at("architecture")["strip_width"] = 0;
    }
    return document;
}

}  // namespace

std::string_view nameOf(TrainedOn trainedOn) {
    return trainedOnNames.at(static_cast<size_t>(trainedOn));
}

TrainedOn parseTrainedOn(const std::string& name) {
    const auto* found = std::ranges::find(trainedOnNames, name);
    if (found == trainedOnNames.end()) {
        throw InputError(translated("trained_on is \"{}\", not patients, simulation or nothing", name));
    }
    return static_cast<TrainedOn>(found - trainedOnNames.begin());
}

std::string partOf(std::string_view name, int fold) {
    return fold == 0 ? std::string(name) : std::format("{}-{}", name, fold + 1);
}

std::string_view taskOf(const Architecture& architecture) {
    return taskNames.at(architecture.index());
}

std::string_view nameOf(FrameSampling sampling) {
    return samplingNames.at(static_cast<size_t>(sampling));
}

Pack readPack(const std::filesystem::path& folder) {
    return readJsonFile(folder / "manifest.json", 1, [&](const json& stored) {
        const json document = upgraded(stored);
        return Pack{.folder = folder,
                    .manifest = {.name = document.at("name"),
                                 .architecture = parseArchitecture(document.at("task"), document.at("architecture")),
                                 .trainedOn = parseTrainedOn(document.at("trained_on")),
                                 .trainingData = document.at("training_data"),
                                 .licence = document.at("licence"),
                                 .accuracy = document.at("accuracy"),
                                 .trainingMean = document.contains("training_mean")
                                                     ? std::optional(document.at("training_mean").get<double>())
                                                     : std::nullopt},
                    .checksums = document.at("sha256")};
    });
}

Weights readWeights(const Pack& pack, const std::string& part) {
    const auto file = pack.folder / (part + ".safetensors");
    const std::string bytes = readFile(file, 2048);
    const auto checksum = pack.checksums.find(part);
    if (checksum == pack.checksums.end() || checksum->second != sha256(bytes)) {
        throw InputError(file, translated("does not match the checksum in its manifest; install the pack again"));
    }
    return parseSafetensors(bytes);
}

void writePack(const std::filesystem::path& folder, const Manifest& manifest,
               const std::map<std::string, Weights>& parts) {
    nlohmann::ordered_json document{{"format", formatVersion},
                                    {"name", manifest.name},
                                    {"task", taskOf(manifest.architecture)},
                                    {"trained_on", nameOf(manifest.trainedOn)},
                                    {"training_data", manifest.trainingData},
                                    {"licence", manifest.licence},
                                    {"accuracy", manifest.accuracy}};
    if (manifest.trainingMean) {
        document["training_mean"] = *manifest.trainingMean;
    }
    const auto writeField = [&](const char* key, const auto& value, double /*least*/, double /*most*/) {
        document["architecture"][key] = value;
    };
    std::visit([&](auto network) { visitFields(network, writeField); }, manifest.architecture);
    if (const auto* treatment = std::get_if<TreatmentArchitecture>(&manifest.architecture)) {
        document["architecture"]["sampling"] = nameOf(treatment->sampling);
        document["architecture"].update(conventionsOfTreatment());
    }
    for (const auto& [part, weights] : parts) {
        const std::string bytes = serializeSafetensors(weights);
        writeFile(folder / (part + ".safetensors"), bytes);
        document["sha256"][part] = sha256(bytes);
    }
    writeFile(folder / "manifest.json", document.dump(2) + "\n");
}

}  // namespace cathlens
