#include "viewer/Sketchbook.h"

#include "archive/Measurements.h"
#include "archive/Studies.h"

namespace cathlens {

Sketchbook::Sketchbook(Session& session, bool isOfPrior) : session_(session), isOfPrior_(isOfPrior) {
    connect(&session.desk(), &Desk::readingsChanged, this, &Sketchbook::followReader);
}

void Sketchbook::open(const Study& study) {
    study_ = std::make_shared<const Study>(study);
    sketches_.clear();
    for (size_t run = 0; run < study.runs.size(); ++run) {
        const Sketch* sketch = &sketches_.emplace_back();
        connect(sketch, &Sketch::finished, this,
                [this, run](const Measurement& measurement) { save(run, measurement); });
        connect(sketch, &Sketch::removed, this, &Sketchbook::remove);
        connect(sketch, &Sketch::vesselNotFound, this, [this] {
            emit session_.problem(
                tr("No vessel was found between those points. Click inside it, a little before "
                   "and after the narrowing, on a frame with contrast."));
        });
    }
    load();
}

Sketchbook::Audience Sketchbook::audience() const {
    return {session_.desk().reader(), isOfPrior_ || !session_.desk().isRevealed()};
}

void Sketchbook::followReader() {
    if (audience() == loadedFor_) {
        return;
    }
    // What somebody measured before giving their name is theirs.
    const bool isNewlyNamed = loadedFor_.first.name.isEmpty() && !session_.desk().reader().name.isEmpty();
    for (size_t run = 0; isNewlyNamed && run < sketches_.size(); ++run) {
        sketches_[run].abandon();
        for (const Measurement& measurement : sketches_[run].measurements()) {
            if (!measurement.author) {
                save(run, measurement);
            }
        }
    }
    load();
}

void Sketchbook::load() {
    loadedFor_ = audience();
    ++loads_;
    std::ranges::for_each(sketches_, &Sketch::forgetAll);
    if (sketches_.empty()) {
        return;
    }
    session_.archive().run([this, study = study_, audience = loadedFor_, load = loads_](Archive& archive) {
        return [this, load, saved = measurementsOf(archive, study->identity, audience.first, audience.second)] {
            for (size_t run = 0; load == loads_ && run < sketches_.size(); ++run) {
                if (const auto ofRun = saved.find(study_->runs[run].id); ofRun != saved.end()) {
                    sketches_[run].addSaved(ofRun->second);
                }
            }
        };
    });
}

void Sketchbook::save(size_t run, const Measurement& measurement) {
    session_.archive().run([study = study_, run, measurement, reader = session_.desk().reader()](Archive& archive) {
        recordOpening(archive, {*study});  // A prior study may be new to the archive.
        saveMeasurement(archive, enrol(archive, *study), study->runs[run].id, reader, measurement);
        return nullptr;
    });
}

void Sketchbook::remove(const std::string& id) {
    session_.archive().run([study = study_, id](Archive& archive) {
        deleteMeasurement(archive, enrol(archive, *study), id);
        return nullptr;
    });
}

}  // namespace cathlens
