#include "viewer/Sketch.h"

#include <QUuid>

namespace cathlens {
namespace {

using Kind = Measurement::Kind;

std::string newId() {
    return QUuid::createUuid().toString(QUuid::Id128).toStdString();
}

}  // namespace

void Sketch::press(cv::Point2d at, double reach, Measurement blank) {
    if (held_ && measurements_.back().frame != blank.frame) {
        abandon();
    }
    if (!held_) {
        takeHold(at, reach, blank);
    }
    if (!held_) {
        blank.points = {at, at};
        blank.id = newId();
        measurements_.push_back(std::move(blank));
        held_ = {Part::point, 1};
    }
    emit changed();
}

void Sketch::takeHold(cv::Point2d at, double reach, const Measurement& blank) {
    // The nearest, since a catheter's two ends are close, and so are a vessel's edges.
    auto nearest = measurements_.end();
    for (auto next = measurements_.begin(); next != measurements_.end(); ++next) {
        const Measurement& candidate = *next;
        const VesselContour* contour = candidate.contour ? &*candidate.contour : nullptr;
        // With another tool, a line can still be drawn from a measured vessel's edge.
        if (next->author || next->frame != blank.frame || (contour && blank.kind != Kind::vessel)) {
            continue;
        }
        const auto offer = [&](cv::Point2d place, Part part, size_t index) {
            if (const double distance = cv::norm(place - at); distance < reach) {
                reach = distance;
                nearest = next;
                held_ = {part, index, *next};
            }
        };
        for (size_t point = 0; point < next->points.size(); ++point) {
            offer(next->points[point], Part::point, point);
        }
        if (contour) {
            for (size_t reference = 0; reference < contour->references.size(); ++reference) {
                offer(contour->centre(contour->references[reference]), Part::reference, reference);
            }
            for (const size_t side : {0U, 1U}) {
                offer(contour->sections[contour->sectionNearest(at)].at(side), Part::edge, side);
            }
        }
    }
    if (nearest != measurements_.end()) {
        std::rotate(nearest, nearest + 1, measurements_.end());
    }
}

void Sketch::move(cv::Point2d to) {
    if (!held_) {
        return;
    }
    Measurement& measurement = measurements_.back();
    if (auto& contour = measurement.contour; contour && held_->part == Part::edge) {
        contour->pullEdge(held_->index, to);
    } else if (contour && held_->part == Part::reference) {
        contour->moveReference(held_->index, to);
    } else {
        measurement.points.at(held_->index) = to;
        contour.reset();
    }
    emit changed();
}

void Sketch::release(cv::Point2d at, double reach, const Tracer& trace) {
    if (held_ && (held_->before || fixPoint(at, reach))) {
        Measurement& measurement = measurements_.back();
        if (measurement.kind == Kind::vessel && !measurement.contour) {
            if (const auto contour = trace(measurement.points.front(), measurement.points.back())) {
                measurement.setContour(*contour);
            }
        }
        if (measurement.kind == Kind::vessel && !measurement.contour) {
            abandon();
            emit vesselNotFound();
        } else {
            finish();
        }
    }
    emit changed();
}

bool Sketch::fixPoint(cv::Point2d at, double reach) {
    Measurement& measurement = measurements_.back();
    auto& points = measurement.points;
    points.back() = at;
    if (cv::norm(at - points[points.size() - 2]) < reach / 2) {
        return false;  // That click placed the point before.
    }
    if (measurement.kind == Kind::angle && points.size() == 2) {
        points.push_back(at);
        held_ = {Part::point, 2};
        return false;
    }
    return true;
}

void Sketch::finish() {
    const Measurement last = measurements_.back();
    if (const auto held = std::exchange(held_, std::nullopt); !held || held->before != last) {
        emit finished(last);
    }
    // A reader has one scale for a run.
    std::erase_if(measurements_, [&](const Measurement& other) {
        const bool isReplaced =
            last.kind == Kind::catheter && other.kind == Kind::catheter && !other.author && other.id != last.id;
        if (isReplaced) {
            emit removed(other.id);
        }
        return isReplaced;
    });
}

void Sketch::abandon() {
    if (const auto held = std::exchange(held_, std::nullopt)) {
        measurements_.pop_back();
        if (held->before) {
            measurements_.push_back(*held->before);
        }
        emit changed();
    }
}

void Sketch::add(Measurement measurement) {
    abandon();
    const auto same = std::ranges::find_if(measurements_, [&](const Measurement& other) {
        return !other.author && other.frame == measurement.frame && other.points == measurement.points;
    });
    if (same != measurements_.end()) {
        std::rotate(same, same + 1, measurements_.end());
    } else {
        measurement.id = newId();
        measurements_.push_back(std::move(measurement));
        finish();
    }
    emit changed();
}

void Sketch::removeLastOn(int frame) {
    if (held_) {
        abandon();
        return;
    }
    const auto last = std::ranges::find_if(measurements_.rbegin(), measurements_.rend(),
                                           [&](const Measurement& one) { return !one.author && one.frame == frame; });
    if (last != measurements_.rend()) {
        emit removed(last->id);
        measurements_.erase(std::next(last).base());
        emit changed();
    }
}

void Sketch::setFrench(int french) {
    abandon();
    for (Measurement& measurement : measurements_) {
        if (measurement.kind == Kind::catheter && !measurement.author &&
            std::exchange(measurement.french, french) != french) {
            emit finished(measurement);
        }
    }
    emit changed();
}

void Sketch::addSaved(const std::vector<Measurement>& saved) {
    measurements_.insert(measurements_.begin(), saved.begin(), saved.end());
    emit changed();
}

void Sketch::forgetAll() {
    held_.reset();
    measurements_.clear();
    emit changed();
}

}  // namespace cathlens
