#include "clinical/CaseCard.h"

#include <algorithm>
#include <charconv>
#include <format>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

using Group = CardField::Group;
using Kind = CardField::Kind;

std::optional<double> numberFrom(std::string text, std::string_view label, double least, double most) {
    if (text.empty()) {
        return std::nullopt;
    }
    std::ranges::replace(text, ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool isInRange = value >= least && value <= most;
    if (error != std::errc() || *end != '\0' || !isInRange) {
        throw InputError(translated("{}: enter a number from {} to {}.", label, least, most));
    }
    return value;
}

CardField words(Group group, const char* key, const char* label, std::string CaseCard::* member) {
    return {group,
            Kind::text,
            key,
            label,
            {},
            member,
            [member](CaseCard& card, const std::string& text) {
                card.*member = text; }};
}

/// `place` gives the optional in a card, whether that is const or not.
CardField number(Group group, std::string key, const std::string& label, auto place, double least, double most) {
    const auto textOf = [place](const CaseCard& card) {
        const std::optional<double> value = std::invoke(place, card);
        return value ? std::format("{}", *value) : "";
    };
    const auto enter = [=](CaseCard& card, const std::string& text) {
        std::invoke(place, card) = numberFrom(text, label, least, most);
    };
    return {group, Kind::number, std::move(key), label, {}, textOf, enter};
}

/// The choices are in the order of the value's own.
template <typename Value>
CardField choice(Group group, std::string_view key, std::string_view label, std::optional<Value> CaseCard::* member,
                 const std::vector<NamedValue>& choices = {{"no", translated("No")}, {"yes", translated("Yes")}}) {
    const auto textOf = [member, choices](const CaseCard& card) {
        const std::optional<Value> value = card.*member;
        return std::string(value ? choices.at(static_cast<size_t>(*value)).key : "");
    };
    const auto enter = [=](CaseCard& card, const std::string& text) {
        const auto found = std::ranges::find(choices, text, &NamedValue::key);
        if (found == choices.end() && !text.empty()) {
            throw InputError(translated("{}: that is not one of its choices.", label));
        }
        card.*member = text.empty() ? std::nullopt : std::optional(static_cast<Value>(found - choices.begin()));
    };
    return {group, Kind::choice, std::string(key), std::string(label), choices, textOf, enter};
}

/// One of the values that the treatment classifier takes too.
CardField clinical(const ClinicalField& field) {
    const bool isHistory = field.isYesOrNo() && field.item != ClinicalItem::male;
    CardField entry{isHistory ? Group::history : Group::patient, field.isYesOrNo() ? Kind::choice : Kind::number,
                    std::string(field.key), translated(field.label)};
    if (field.isYesOrNo()) {
        entry.choices = {{"0", translated("No")}, {"1", translated("Yes")}};
    }
    entry.textOf = [field](const CaseCard& card) {
        const auto value = card.valueOf(field.item);
        return value ? std::format("{}", *value) : "";
    };
    entry.enter = [field](CaseCard& card, const std::string& text) {
        if (const auto value = numberFrom(text, translated(field.label), field.least, field.most)) {
            card.clinical[field.item] = *value;
        } else {
            card.clinical.erase(field.item);
        }
    };
    return entry;
}

void addPressureRatios(std::vector<CardField>& fields) {
    for (size_t vessel = 0; vessel < mainVessels.size(); ++vessel) {
        const NamedValue& name = mainVessels.at(vessel);
        const auto add = [&](const char* key, const char* label, auto member) {
            const auto place = [member, vessel](auto& card) -> auto& { return (card.*member).at(vessel); };
            fields.push_back(number(Group::physiology, std::format("{}_{}", key, name.key),
                                    std::format("{} {}", translated(name.label), label), place, 0.1, 1.2));
        };
        add("ffr", translated("FFR"), &CaseCard::ffr);
        add("ifr", translated("iFR"), &CaseCard::ifr);
    }
}

std::vector<CardField> allFields() {
    std::vector fields{words(Group::question, "question", translated("Question for the team"), &CaseCard::question),
                       choice(Group::question, "presentation", translated("Presentation"), &CaseCard::presentation,
                              {{"chronic", translated("Chronic coronary syndrome")},
                               {"nste-acs", translated("NSTE-ACS")},
                               {"stemi", translated("STEMI")}}),
                       choice(Group::question, "preference", translated("Patient's preference"), &CaseCard::wish,
                              {{"none", translated("None")},
                               {"pci", translated("PCI")},
                               {"cabg", translated("CABG")},
                               {"medical", translated("Medical therapy")}})};
    std::ranges::transform(clinicalFields, std::back_inserter(fields), clinical);
    fields.insert(fields.end(),
                  {number(Group::patient, "weight", translated("Weight, kg"), &CaseCard::weight, 25, 350),
                   number(Group::patient, "lvef", translated("LVEF, %"), &CaseCard::lvef, 5, 90),
                   number(Group::patient, "creatinine", translated("Creatinine"), &CaseCard::creatinine, 0.2, 1800),
                   choice(Group::patient, "creatinine_unit", translated("Creatinine unit"), &CaseCard::creatinineUnit,
                          {{"mg/dL", "mg/dL"}, {"umol/L", "µmol/L"}}),
                   choice(Group::risk, "copd", translated("COPD"), &CaseCard::copd),
                   choice(Group::risk, "peripheral_disease", translated("Peripheral vascular disease"),
                          &CaseCard::peripheralDisease),
                   choice(Group::risk, "frail", translated("Frail"), &CaseCard::frail),
                   words(Group::risk, "valve_disease", translated("Valve disease"), &CaseCard::valveDisease),
                   number(Group::risk, "sts", translated("STS mortality, %"), &CaseCard::sts, 0.01, 100),
                   number(Group::risk, "euroscore_ii", translated("EuroSCORE II, %"), &CaseCard::euroScore, 0.01, 100),
                   choice(Group::anatomy, "left_main", translated("Left main disease"), &CaseCard::leftMain),
                   choice(Group::anatomy, "other_arteries", translated("Diseased arteries (LAD/LCx/RCA)"),
                          &CaseCard::otherVessels, {{"0", "0"}, {"1", "1"}, {"2", "2"}, {"3", "3"}}),
                   choice(Group::anatomy, "proximal_lad", translated("Proximal LAD disease"), &CaseCard::proximalLad)});
    addPressureRatios(fields);
    return fields;
}

}  // namespace

std::string CardField::shownOf(const CaseCard& card) const {
    const std::string text = textOf(card);
    const auto chosen = std::ranges::find(choices, text, &NamedValue::key);
    return chosen == choices.end() ? text : std::string(chosen->label);
}

const std::vector<CardField>& cardFields() {
    static const std::vector<CardField> fields = allFields();
    return fields;
}

const CardField& cardField(std::string_view key) {
    const auto found = std::ranges::find(cardFields(), key, &CardField::key);
    return found != cardFields().end() ? *found : throw InputError(translated("a card has no \"{}\"", key));
}

}  // namespace cathlens
