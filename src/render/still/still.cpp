#include "fieldstone/still.h"

#include "fieldstone/error.h"
#include "render/still/refiner.h"

namespace fieldstone {
namespace render {

/// All that a still's picture depends on, as far as the still can tell.
struct StillSubject {  // NOLINT(misc-use-internal-linkage): `Still::State` holds one
    StillSubject(const Frame& frame, const StillOptions& still_options, const WorldRenderer& renderer)
        : eye(frame.camera.eye),
          angles(frame.camera.look.yaw, frame.camera.look.pitch, frame.camera.roll, frame.camera.field_of_view),
          size(frame.size),
          moment(frame.moment),
          exposure(frame.exposure),
          options(still_options),
          quality(renderer.quality()),
          revision(renderer.revision()) {
        options.samples = 0;
    }

    glm::dvec3 eye;
    glm::dvec4 angles;
    glm::ivec2 size;
    Moment moment;
    double exposure;
    StillOptions options;
    Quality quality;
    std::uint64_t revision;

    friend bool operator==(const StillSubject&, const StillSubject&) = default;
};

}  // namespace render

struct Still::State {
    explicit State(Renderer& of) : renderer(of.world_renderer()), refiner(renderer) {}

    /// Adds a sample to the picture, or starts it with one.
    void add_sample(const Frame& frame, const StillOptions& options, FrameStats& stats) {
        if (samples == 0) {
            tile = render::cut_into_tiles(frame, options, Offscreen::largest_side).front();
            refiner.begin(frame, options);
            while (!refiner.has_surroundings()) {
                refiner.survey(frame, stats);
            }
        }
        refiner.add_sample(frame, tile, samples, stats);
    }

    render::WorldRenderer& renderer;
    render::Refiner refiner;
    render::StillTile tile;
    std::optional<render::StillSubject> subject;
    int samples = 0;
    int wanted_samples = 1;
};

Still::Still(Renderer& renderer) : state_(std::make_unique<State>(renderer)) {}

Still::~Still() = default;

FrameStats Still::refine(const Frame& frame, const StillOptions& options) {
    State& state = *state_;
    if (frame.size.x <= 0 || frame.size.y <= 0) {
        return state.renderer.draw(frame);
    }
    if (options.projection == StillProjection::panorama) {
        throw Error("a Still cannot show a panorama; make one with a StillCapture");
    }
    render::require_valid_still(frame.size, options);
    state.wanted_samples = options.samples;
    state.renderer.take_in(frame);

    const render::StillSubject subject(frame, options, state.renderer);
    const bool is_draft = std::exchange(state.subject, subject) != subject;
    state.samples = is_draft ? 0 : state.samples;
    if (is_draft && options.projection == StillProjection::perspective) {
        return state.renderer.draw({.camera = frame.camera,
                                    .size = frame.size,
                                    .moment = frame.moment,
                                    .particles = frame.particles,
                                    .times_passes = frame.times_passes,
                                    .figures = frame.figures,
                                    .models = frame.models,
                                    .exposure = frame.exposure});
    }
    FrameStats stats;
    if (state.samples < options.samples && state.refiner.can_sample(state.samples)) {
        state.add_sample(frame, options, stats);
        ++state.samples;
    }
    state.refiner.present(frame, state.tile, stats);
    return stats;
}

void Still::restart() {
    state_->subject.reset();
    state_->samples = 0;
}

int Still::samples() const {
    return state_->samples;
}

bool Still::is_finished() const {
    return state_->samples >= state_->wanted_samples;
}

}  // namespace fieldstone
