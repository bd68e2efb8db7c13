#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "language/Translation.h"

namespace cathlens {

enum class ClinicalItem : std::uint8_t {
    age,
    male,
    bodyMassIndex,
    hypertension,
    diabetes,
    hyperlipidaemia,
    heartFailure,
    previousInfarction,
    previousPci,
    previousCabg,
    previousStroke,
};

struct ClinicalField {
    ClinicalItem item;
    std::string_view key;
    std::string_view label;
    double least = 0;
    double most = 1;

    [[nodiscard]] constexpr bool isYesOrNo() const { return most == 1; }
};

/// In the order in which the treatment classifier takes them.
inline constexpr auto clinicalFields = std::to_array<ClinicalField>({
    {ClinicalItem::age, "age", translatable("Age, years"), 18, 120},
    {ClinicalItem::male, "male", translatable("Male")},
    {ClinicalItem::bodyMassIndex, "bmi", translatable("Body mass index, kg/m²"), 10, 90},
    {ClinicalItem::hypertension, "hypertension", translatable("Hypertension")},
    {ClinicalItem::diabetes, "diabetes", translatable("Diabetes")},
    {ClinicalItem::hyperlipidaemia, "hyperlipidemia", translatable("Hyperlipidaemia")},
    {ClinicalItem::heartFailure, "heart_failure", translatable("Heart failure")},
    {ClinicalItem::previousInfarction, "previous_mi", translatable("Previous infarction")},
    {ClinicalItem::previousPci, "previous_pci", translatable("Previous PCI")},
    {ClinicalItem::previousCabg, "previous_cabg", translatable("Previous CABG")},
    {ClinicalItem::previousStroke, "previous_cva", translatable("Previous stroke or TIA")},
});

/// Yes is 1 and no is 0. An unknown item is not in the map.
using ClinicalValues = std::map<ClinicalItem, double>;

inline std::vector<std::optional<double>> inFieldOrder(const ClinicalValues& values) {
    std::vector<std::optional<double>> ordered;
    ordered.reserve(clinicalFields.size());
    for (const ClinicalField& field : clinicalFields) {
        ordered.push_back(values.contains(field.item) ? std::optional(values.at(field.item)) : std::nullopt);
    }
    return ordered;
}

}  // namespace cathlens
