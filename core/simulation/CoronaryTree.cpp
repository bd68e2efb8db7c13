#include "simulation/CoronaryTree.h"

#include "simulation/ArteryBuilder.h"

// The usual courses and calibres. Diameters follow Dodge et al., Circulation 1992;86:232.
namespace cathlens {
namespace {

using enum Segment;

/// A side branch of a size that differs from patient to patient.
VesselPlan sideBranch(std::optional<Segment> segment, double diameter, std::vector<HeartPlace> steps, Chance& chance) {
    const double size = chance.between(0.75, 1.15);
    for (HeartPlace& step : steps) {
        step *= size;
    }
    return {std::move(steps), diameter * size, diameter > 1.7 ? 0.6 : 0.35, segment};
}

/// They leave an interventricular groove for the depth of the septum.
void addSeptals(ArteryBuilder& artery, size_t parent, double diameter, double depth, Chance& chance) {
    double at = chance.between(0.14, 0.22);
    while (at < 0.72) {
        const double inwards = -depth * (1.1 - at);
        artery.addBranch(
            parent, at,
            sideBranch({}, diameter * (1.15 - at), {{0, 2, inwards / 2}, {chance.around(0, 9), 11, inwards}}, chance));
        at += chance.between(0.07, 0.2);
    }
}

void addPosteriorDescending(ArteryBuilder& artery, size_t parent, Segment segment, Chance& chance) {
    const size_t descending =
        artery.addBranch(parent, 1, sideBranch(segment, 2.3, {{2, 9, 0}, {0, 30, 0}, {0, 60, 0}}, chance));
    addSeptals(artery, descending, 0.7, 0.4, chance);
}

void addAnteriorDescending(ArteryBuilder& artery, size_t leftMain, Chance& chance) {
    const double pastApex = chance.between(86, 108);
    const size_t lad = artery.addBranch(
        leftMain, 1,
        {{{-6, 9, 0.04}, {-16, 24, 0.04}, {-22, 45, 0.03}, {-24, 70, 0.03}, {-24, pastApex, 0}}, 3.7, 1.0, s6});
    const double firstDiagonal = chance.between(0.16, 0.23);
    const double secondDiagonal = chance.between(0.42, 0.54);
    artery.nameFrom(lad, firstDiagonal, s7);
    artery.nameFrom(lad, secondDiagonal, s8);
    artery.addBranch(lad, firstDiagonal, sideBranch(s9, 2.3, {{13, 6, 0}, {34, 22, 0}, {50, 48, 0}}, chance));
    artery.addBranch(lad, secondDiagonal, sideBranch(s10, 1.8, {{15, 7, 0}, {40, 30, 0}}, chance));
    if (chance.happens(0.15)) {
        artery.addBranch(lad, 0.6 * firstDiagonal, sideBranch(s9a, 1.6, {{20, 6, 0}, {48, 30, 0}}, chance));
    }
    if (chance.happens(0.25)) {
        artery.addBranch(lad, 0.34, sideBranch(s10a, 1.5, {{14, 6, 0}, {34, 26, 0}}, chance));
    }
    addSeptals(artery, lad, 1.4, 0.85, chance);
}

void addCircumflex(ArteryBuilder& artery, size_t leftMain, Dominance dominance, Chance& chance) {
    const bool dominant = dominance == Dominance::left;
    const double reach = dominant ? 162 : chance.between(105, 135);
    const size_t circumflex =
        artery.addBranch(leftMain, 1,
                         {{{0.15 * reach, -1, 0}, {0.5 * reach, -3, 0}, {reach, dominant ? 0.0 : 5.0, 0}},
                          dominant ? 3.9 : 3.3,
                          dominant ? 2.6 : 1.3,
                          s11});
    const double marginal = chance.between(32, 52) / reach;
    artery.nameFrom(circumflex, marginal, s13);
    artery.addBranch(circumflex, marginal, sideBranch(s12a, 2.5, {{12, 8, 0}, {26, 30, 0}, {32, 62, 0}}, chance));
    if (chance.happens(0.35)) {
        artery.addBranch(circumflex, marginal + 0.13, sideBranch(s12b, 1.9, {{11, 9, 0}, {24, 45, 0}}, chance));
    }
    artery.addBranch(circumflex, 0.7, sideBranch(s14, 2.0, {{10, 8, 0}, {20, 26, 0}, {24, 50, 0}}, chance));
    if (chance.happens(dominant ? 0.8 : 0.4)) {
        artery.addBranch(circumflex, 0.84, sideBranch(s14a, 1.6, {{8, 9, 0}, {14, 36, 0}}, chance));
    }
    if (chance.happens(0.15)) {
        artery.addBranch(circumflex, 0.93, sideBranch(s14b, 1.3, {{6, 8, 0}, {10, 26, 0}}, chance));
    }
    if (chance.happens(0.5)) {
        artery.addBranch(circumflex, 0.2, sideBranch({}, 1.0, {{6, -9, 0}, {34, -20, -0.1}}, chance));  // Atrial.
    }
    if (dominant) {
        addPosteriorDescending(artery, circumflex, s15, chance);
    }
}

Artery growLeft(ArteryBuilder artery, Dominance dominance, Chance& chance) {
    const size_t leftMain = artery.addTrunk({{{6, chance.between(-7, -3), 0.9}, {18, 1, 0.98}}, 4.7, 4.3, s5});
    addAnteriorDescending(artery, leftMain, chance);
    addCircumflex(artery, leftMain, dominance, chance);
    if (chance.happens(0.22)) {
        artery.addBranch(leftMain, 1, sideBranch(s12, 2.2, {{15, 8, 0}, {38, 28, 0}, {50, 54, 0}}, chance));
    }
    return artery.finish();
}

void addRightPosterolaterals(ArteryBuilder& artery, size_t rca, Chance& chance) {
    const size_t groove = artery.addBranch(rca, 1, {{{-12, -3, -0.13}, {-28, -2, -0.06}, {-52, 2, 0}}, 2.4, 1.1, s16});
    artery.addBranch(groove, 0.45, sideBranch(s16a, 1.7, {{-6, 9, 0.05}, {-10, 38, 0.05}}, chance));
    if (chance.happens(0.7)) {
        artery.addBranch(groove, 0.72, sideBranch(s16b, 1.5, {{-7, 9, 0}, {-13, 32, 0}}, chance));
    }
    if (chance.happens(0.5)) {
        artery.addBranch(groove, 1, sideBranch(s16c, 1.2, {{-8, 7, 0}, {-15, 24, 0}}, chance));
    }
}

Artery growRight(ArteryBuilder artery, Dominance dominance, Chance& chance) {
    const bool dominant = dominance == Dominance::right;
    std::vector<HeartPlace> course{{-34, -6, 0.64}, {-46, -2, 0.82}, {-66, 0, 0.96}, {-96, 1, 0.98}, {-128, 2, 1.1}};
    if (dominant) {
        course.insert(course.end(), {{-156, 0, 1.02}, {-182, -3, 0.9}});
    }
    const size_t rca = artery.addTrunk({course, dominant ? 3.9 : 2.6, dominant ? 2.9 : 1.0, s1});
    const double acuteMargin = dominant ? 0.62 : 0.85;
    artery.nameFrom(rca, acuteMargin / 2, s2);
    artery.nameFrom(rca, acuteMargin, s3);
    const auto sometimes = [&](double probability, double at, double diameter, std::vector<HeartPlace> steps) {
        if (chance.happens(probability)) {
            const VesselPlan plan = sideBranch({}, diameter, std::move(steps), chance);
            artery.addBranch(rca, at * chance.between(0.85, 1.1), plan);
        }
    };
    sometimes(0.6, 0.06, 1.2, {{10, 7, 0.2}, {26, 20, 0.3}});                      // Conus.
    sometimes(0.6, 0.13, 1.1, {{6, -10, 0}, {24, -22, -0.05}, {52, -30, 0}});      // Sinus node.
    sometimes(0.9, acuteMargin / 2, 1.5, {{-4, 9, 0}, {-8, 24, 0}, {-6, 44, 0}});  // Right ventricular.
    sometimes(0.75, 0.9 * acuteMargin, 1.4, {{-7, 9, 0}, {-14, 42, -0.05}});       // Acute marginal.
    if (dominant) {
        addPosteriorDescending(artery, rca, s4, chance);
        addRightPosterolaterals(artery, rca, chance);
    }
    return artery.finish();
}

}  // namespace

CoronaryTree growHealthyTree(const Heart& heart, Chance& chance) {
    const Dominance dominance = chance.happens(0.13) ? Dominance::left : Dominance::right;
    const ArteryBuilder::Habit habit{chance.between(0.9, 1.2), chance.between(0.6, 1.7)};
    return {dominance, growLeft({heart, habit, chance}, dominance, chance),
            growRight({heart, habit, chance}, dominance, chance)};
}

}  // namespace cathlens
