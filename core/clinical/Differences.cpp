#include "clinical/Differences.h"

#include <algorithm>
#include <format>
#include <list>

#include "clinical/Questions.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

std::set<Segment> narrowedIn(const Worksheet& worksheet) {
    std::set<Segment> segments;
    for (const Lesion& lesion : worksheet.lesions) {
        segments.insert(lesion.segments.begin(), lesion.segments.end());
    }
    return segments;
}

/// From 0 for no segment in common to 1 for the same segments, and above that for the same answers too.
double likeness(const Lesion& one, const Lesion& other) {
    const auto shared =
        std::ranges::count_if(one.segments, [&](Segment each) { return other.segments.contains(each); });
    const bool answersAgree = std::ranges::all_of(lesionQuestions(), [&](const Question& question) {
        return question.answerOf(one) == question.answerOf(other);
    });
    const auto either = std::ssize(one.segments) + std::ssize(other.segments) - shared;
    return static_cast<double>(shared) / static_cast<double>(either) * (answersAgree ? 1.001 : 1);
}

class Comparison {
public:
    Comparison(const Worksheet& first, const Worksheet& second) : first_(first), second_(second) {}

    std::vector<Difference> run() {
        note(translated("Dominance"), std::string(nameOf(first_.dominance)), std::string(nameOf(second_.dominance)));
        std::list<Lesion> firsts(first_.lesions.begin(), first_.lesions.end());
        std::list<Lesion> seconds(second_.lesions.begin(), second_.lesions.end());
        while (compareLikeliest(firsts, seconds)) {
        }
        for (const Lesion& lesion : firsts) {
            note(titleOf(lesion), yes, no);
        }
        for (const Lesion& lesion : seconds) {
            note(titleOf(lesion), no, yes);
        }
        note(translated("Diffuse disease"), listOf(first_.diffuse), listOf(second_.diffuse));
        return found_;
    }

private:
    static std::string titleOf(const Lesion& lesion) { return translated("Lesion in {}", listOf(lesion.segments)); }

    void note(const std::string& topic, const std::string& first, const std::string& second) {
        if (first != second) {
            found_.push_back({topic, translated(first), translated(second)});
        }
    }

    /// Takes the pair out. False when no two share a segment.
    bool compareLikeliest(std::list<Lesion>& firsts, std::list<Lesion>& seconds) {
        std::pair best(firsts.end(), seconds.end());
        double highest = 0;
        for (auto one = firsts.begin(); one != firsts.end(); ++one) {
            for (auto other = seconds.begin(); other != seconds.end(); ++other) {
                if (const double each = likeness(*one, *other); each > highest) {
                    highest = each;
                    best = {one, other};
                }
            }
        }
        if (highest > 0) {
            compare(*best.first, *best.second);
            firsts.erase(best.first);
            seconds.erase(best.second);
        }
        return highest > 0;
    }

    void compare(const Lesion& one, const Lesion& other) {
        note(translated("{}: Segments", titleOf(one)), listOf(one.segments), listOf(other.segments));
        for (const Question& question : lesionQuestions()) {
            const auto ofOne = question.choices(one, first_.dominance);
            const auto ofOther = question.choices(other, second_.dominance);
            // A question that only one was asked counts only if they answered it.
            const bool isAnswered = (!ofOne.empty() && question.answerOf(one) != ofOne.front()) ||
                                    (!ofOther.empty() && question.answerOf(other) != ofOther.front());
            if (isAnswered) {
                note(std::format("{}: {}", titleOf(one), question.title),
                     ofOne.empty() ? translated("Not asked") : question.answerOf(one),
                     ofOther.empty() ? translated("Not asked") : question.answerOf(other));
            }
        }
    }

    const Worksheet& first_;
    const Worksheet& second_;
    std::vector<Difference> found_;
};

}  // namespace

Differences differencesBetween(const Worksheet& first, const Worksheet& second) {
    Differences differences{.answers = Comparison(first, second).run()};
    const auto into = std::inserter(differences.segments, differences.segments.end());
    std::ranges::set_symmetric_difference(narrowedIn(first), narrowedIn(second), into);
    std::ranges::set_symmetric_difference(first.diffuse, second.diffuse, into);
    return differences;
}

std::string listOf(const std::set<Segment>& segments) {
    std::string list;
    for (const Segment segment : segments) {
        list += std::format("{}{}", list.empty() ? "" : ", ", numberOf(segment));
    }
    return list.empty() ? translated("none") : list;
}

}  // namespace cathlens
