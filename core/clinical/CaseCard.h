#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "clinical/ClinicalValues.h"
#include "language/Translation.h"

namespace cathlens {

enum class Presentation : std::uint8_t { chronic, acuteWithoutStElevation, stElevation };
enum class CreatinineUnit : std::uint8_t { milligramsPerDecilitre, micromolesPerLitre };
enum class PatientsWish : std::uint8_t { none, pci, cabg, medical };
enum class MainVessel : std::uint8_t { leftMain, lad, circumflex, rca };

/// A value of a choice. Its key is what is stored.
struct NamedValue {
    std::string_view key;
    std::string_view label;
};

/// In the order of MainVessel.
inline constexpr auto mainVessels = std::to_array<NamedValue>({{"lm", translatable("Left main")},
                                                               {"lad", translatable("LAD")},
                                                               {"lcx", translatable("LCx")},
                                                               {"rca", translatable("RCA")}});

/// What a heart team is told about a patient. Whatever is absent or empty is unknown.
struct CaseCard {
    std::string question;
    std::optional<Presentation> presentation;
    ClinicalValues clinical;
    std::optional<double> lvef;
    std::optional<double> creatinine;
    std::optional<CreatinineUnit> creatinineUnit;
    std::optional<double> weight;
    std::optional<bool> copd;
    std::optional<bool> peripheralDisease;
    std::string valveDisease;
    std::optional<bool> frail;
    std::optional<double> sts;
    std::optional<double> euroScore;
    std::array<std::optional<double>, mainVessels.size()> ffr;
    std::array<std::optional<double>, mainVessels.size()> ifr;
    std::optional<PatientsWish> wish;

    // What a worksheet would say, for a reading that is only a total.
    std::optional<bool> leftMain;
    std::optional<bool> proximalLad;
    std::optional<int> otherVessels;

    [[nodiscard]] std::optional<double> valueOf(ClinicalItem item) const {
        return clinical.contains(item) ? std::optional(clinical.at(item)) : std::nullopt;
    }
    bool operator==(const CaseCard&) const = default;
};

/// One entry of a card, as text, so that forms, files and tables need not know its type. Empty text is unknown.
struct CardField {
    enum class Group : std::uint8_t { question, patient, history, risk, physiology, anatomy };
    enum class Kind : std::uint8_t { text, number, choice };

    Group group{};
    Kind kind{};
    std::string key;
    std::string label;
    std::vector<NamedValue> choices;
    std::function<std::string(const CaseCard&)> textOf;
    /// Throws InputError that names the field.
    std::function<void(CaseCard&, const std::string&)> enter;

    /// With a choice's label in place of its key.
    [[nodiscard]] std::string shownOf(const CaseCard& card) const;
};

/// In characters, for any one text of a card, a meeting or a decision.
inline constexpr int longestText = 1000;

const std::vector<CardField>& cardFields();
/// Throws InputError if there is none.
const CardField& cardField(std::string_view key);

}  // namespace cathlens
