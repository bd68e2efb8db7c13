#include "clinical/Guideline.h"

#include <algorithm>

#include "language/Translation.h"

namespace cathlens {
namespace {

constexpr double topOfLowLvef = 35;
constexpr double leastPreservedLvef = 50;

void addLeftMain(Guidance& guidance, Band band, bool isMultivessel) {
    guidance.rows.push_back(
        {translated("Left main"), {{"I A", translated("CABG preferred over PCI, at low surgical risk")}}});
    if (band == Band::low) {
        guidance.rows.push_back(
            {translated("Left main, score up to 22"),
             {{"I A", translated("PCI as an alternative, if revascularisation is equally complete")}}});
    } else if (band == Band::intermediate) {
        guidance.rows.push_back({translated("Left main, score 23 to 32"),
                                 {{"IIa A", translated("PCI, if revascularisation is equally complete")}}});
    }
    if (isMultivessel) {
        guidance.rows.push_back(
            {translated("Left main with multivessel disease"),
             {{"I A", translated("CABG, at low surgical risk")}, {"IIb B", translated("PCI, at high surgical risk")}}});
    }
}

void addThreeVessels(Guidance& guidance, Band band, const CaseCard& card) {
    guidance.rows.push_back({translated("Three vessels, no diabetes, preserved LVEF"), {{"I A", translated("CABG")}}});
    if (band != Band::high) {
        guidance.rows.back().recommendations.push_back(
            {"I A", translated("PCI, at low to intermediate complexity, if revascularisation is similarly complete")});
    }
    if (card.lvef < leastPreservedLvef) {
        guidance.caveats.emplace_back(
            translated("The LVEF is above 35% but under 50%: judge whether it counts as preserved."));
    }
}

GuidelineRow rowForOneOrTwoVessels(bool proximalLad) {
    if (proximalLad) {
        return {translated("One or two vessels, with the proximal LAD"),
                {{"I A", translated("CABG or PCI")}, {"I B", translated("CABG, if complex and less suited to PCI")}}};
    }
    return {translated("One or two vessels, without the proximal LAD"),
            {{"I B", translated("PCI")}, {"IIb C", translated("CABG, if PCI is unsuitable")}}};
}

bool hasNormalPressureRatio(const CaseCard& card) {
    return std::ranges::any_of(card.ffr, [](auto ratio) { return ratio > 0.80; }) ||
           std::ranges::any_of(card.ifr, [](auto ratio) { return ratio > 0.89; });
}

/// Two or more main arteries, of which the left main is one.
bool isMultivessel(const DiseaseExtent& extent) {
    return extent.otherVessels.value_or(0) + (extent.leftMain == true ? 1 : 0) >= 2;
}

bool isOfOneOrTwoVessels(const DiseaseExtent& extent) {
    return extent.leftMain == false && extent.otherVessels > 0 && extent.otherVessels < 3;
}

Guidance guidanceOn(const DiseaseExtent& extent, const CaseCard& card) {
    const bool hasDiabetes = card.valueOf(ClinicalItem::diabetes) == 1;
    const bool hasLowLvef = card.lvef && *card.lvef <= topOfLowLvef;
    Guidance guidance;
    if (extent.leftMain == true) {
        addLeftMain(guidance, bandOf(extent.score), isMultivessel(extent));
    }
    if (isMultivessel(extent) && hasDiabetes) {
        guidance.rows.push_back(
            {translated("Multivessel disease with diabetes"),
             {{"I A", translated("CABG over PCI")}, {"IIa B", translated("PCI, at very high surgical risk")}}});
    }
    if (isMultivessel(extent) && hasLowLvef) {
        guidance.rows.push_back({translated("Multivessel disease, LVEF up to 35%"),
                                 {{"I B", translated("CABG over medical therapy, if eligible")},
                                  {"IIb B", translated("PCI, at high surgical risk")}}});
    }
    if (extent.leftMain == false && extent.otherVessels == 3 && !hasDiabetes && !hasLowLvef) {
        addThreeVessels(guidance, bandOf(extent.score), card);
    }
    if (isOfOneOrTwoVessels(extent)) {
        guidance.rows.push_back(rowForOneOrTwoVessels(extent.proximalLad == true));
    }
    if (!guidance.rows.empty() && extent.leftMain == false) {
        guidance.caveats.emplace_back(translated("These mostly assume that medical therapy was not enough."));
    }
    if (!guidance.rows.empty() && hasNormalPressureRatio(card)) {
        guidance.caveats.emplace_back(
            translated("An FFR or iFR is normal, but every lesion of the reading counts here."));
    }
    return guidance;
}

}  // namespace

Ruling<Guidance> guidanceFor(const std::optional<DiseaseExtent>& extent, const CaseCard& card) {
    if (card.presentation.value_or(Presentation::chronic) != Presentation::chronic) {
        return Withheld{.reason = translated("It does not cover acute coronary syndromes.")};
    }
    Withheld withheld = commonObjections(extent, card);
    if (!withheld.reason.empty()) {
        return withheld;
    }
    if (!card.presentation) {
        withheld.missing.insert(withheld.missing.begin(), "presentation");
    }
    withheld.ask(!extent || extent->otherVessels, "other_arteries");
    withheld.ask(!extent || !isOfOneOrTwoVessels(*extent) || extent->proximalLad, "proximal_lad");
    if (!extent || isMultivessel(*extent)) {
        withheld.ask(card.clinical.contains(ClinicalItem::diabetes), "diabetes");
        withheld.ask(card.lvef.has_value(), "lvef");
    }
    if (withheld.holds() || !extent) {
        return withheld;
    }
    return guidanceOn(*extent, card);
}

}  // namespace cathlens
