#pragma once

#include <deque>

#include "session/Session.h"
#include "viewer/Sketch.h"

namespace cathlens {

/// The sketches of one study's runs, kept in the archive. A blind reader gets only their own, and so does a
/// prior study, of which a look would otherwise cost the chance to read it blind.
class Sketchbook : public QObject {
    Q_OBJECT

public:
    Sketchbook(Session& session, bool isOfPrior);

    /// Nothing may still be showing one of the last study's sketches.
    void open(const Study& study);
    [[nodiscard]] Sketch& of(size_t run) { return sketches_.at(run); }

private:
    /// The reader, and whether they get only their own.
    using Audience = std::pair<Reader, bool>;

    [[nodiscard]] Audience audience() const;
    void followReader();
    void load();
    void save(size_t run, const Measurement& measurement);
    void remove(const std::string& id);

    Session& session_;
    bool isOfPrior_;
    std::shared_ptr<const Study> study_ = std::make_shared<const Study>();
    std::deque<Sketch> sketches_;
    Audience loadedFor_;
    int loads_ = 0;
};

}  // namespace cathlens
