#include "render/far_light/far_light.h"

#include <glm/geometric.hpp>

#include "render/far_light/bake_sources.h"
#include "render/gl/shader_program.h"
#include "render/sky/atmosphere.h"

namespace fieldstone::render {
namespace {

/// Shadows are baked once for each span of this many hours. The shaders shorten them smoothly in between.
constexpr double hours_between_bakes = 2.0 / 60;

/// A time that is further than this from the baked time is a jump, and not the passing of the day.
constexpr double longest_lag = 15.0 / 60;

/// Baking takes at most a part in this many of one worker's time.
constexpr int rest_per_work = 12;
constexpr std::chrono::milliseconds shortest_rest(50);

/// A level is used up to this many cells from the rim of its square, whose middle is up to 16 cells from the eye.
constexpr int rim_cells = 26;
constexpr double drift_within_rim = 8;

/// The `FarLight` block of far_light.glsl, in std140 layout.
struct FarLightBlock {
    glm::vec4 along_and_origin_height;
    glm::vec4 across_and_extra_fall;
    glm::ivec2 block_on_land;
    float reach;
    float eye_drift;
    glm::vec4 near_plane;
    float last_level;
    float valley_floor;
    float eye_outdoors;
    float finest_reach;
    glm::vec4 unknown_cover;
};

/// How many cells from the eye a square can be used.
int reach_within(int side) {
    return side / 2 - rim_cells;
}

glm::dvec3 light_at(const Sky& sky, double hours) {
    return Atmosphere::at(sky, {hours}).light_direction;
}

/// The lowest light of the span that holds a time, so that no shadow in the span is longer than the baked one.
glm::dvec3 baked_light_at(const Sky& sky, double hours) {
    const double start = std::floor(hours / hours_between_bakes) * hours_between_bakes;
    const glm::dvec3 first = light_at(sky, start);
    const glm::dvec3 last = light_at(sky, start + hours_between_bakes);
    return first.y < last.y ? first : last;
}

}  // namespace

void FarLight::bind(const Frame& frame, const Sky& sky, std::uint64_t revision, bool is_exact) {
    const auto inputs = [&] {
        return Inputs{revision, block_containing(frame.camera.eye), baked_light_at(sky, frame.moment.hours)};
    };
    if (baked_.levels == 0 && !is_exact && !world_.is_complete()) {
        bake_nothing(inputs(), frame.moment.hours);
    } else if (is_exact || baked_.levels == 0 ||
               std::abs(std::remainder(frame.moment.hours - baked_.hours, 24)) > longest_lag) {
        job_.reset();
        if (begin_bake(inputs(), frame.moment.hours)) {
            baker_.finish(world_.threads());
        }
        take_bake();
    } else if (job_ && is_done_) {
        job_.reset();
        take_bake();
        next_bake_ = Clock::now() + rest_per_work * baking_time_;
    } else if (!job_ && Clock::now() >= next_bake_) {
        next_bake_ = Clock::now() + shortest_rest;
        if (inputs() == requested_) {
            baked_.hours = frame.moment.hours;
        } else if (begin_bake(inputs(), frame.moment.hours)) {
            is_done_ = false;
            baking_time_ = {};
            job_.emplace(jobs::Lane::high, 1, [this](int /*slot*/) { return step_bake(); }).wake();
        } else {
            take_bake();
        }
    }
    move_mist(frame.camera.eye, is_exact);
    maps_.bind();
    bind_uniforms(frame, sky);
}

/// The mist rises or sinks unseen, in a film too. It is in place at once after a cut, in another land, and in an
/// exact frame that is not the next of a flight.
void FarLight::move_mist(glm::dvec3 eye, bool is_exact) {
    constexpr double longest_rise = 200;
    has_loaded_ = !cuts_.advance(eye, world_.chunks().terrain().compiled()) && has_loaded_;
    const bool is_next_of_flight = std::exchange(was_exact_, is_exact) && cuts_.step() > 0;
    const double rise = baked_.valley_floor - mist_floor_;
    const bool jumps = !has_loaded_ || (is_exact && !is_next_of_flight) || std::abs(rise) > longest_rise;
    mist_floor_ += jumps ? rise : std::clamp(rise, -0.25, 0.25);
    has_loaded_ = has_loaded_ || cuts_.is_far_from_cut() || (world_.is_complete() && !job_);
}

/// Gives the first frame of a view that is still loading a few empty maps, so that it need not wait for true ones.
void FarLight::bake_nothing(const Inputs& inputs, double hours) {
    requested_hours_ = hours;
    requested_reach_ = reach_within(side_);
    baker_.begin(empty_request(inputs));
    baker_.finish(1);
    take_bake();
}

world::BakeRequest FarLight::empty_request(const Inputs& inputs) const {
    return {.eye = inputs.eye,
            .side = side_,
            .levels = 2,
            .towards_light = inputs.towards_light,
            .has_near_shadows = has_near_shadows_};
}

bool FarLight::begin_bake(const Inputs& inputs, double hours) {
    requested_ = inputs;
    requested_hours_ = hours;
    world::BakeRequest request = empty_request(inputs);
    // Beyond its tiles a level would change whenever one of them came or went.
    const world::DetailRange& range = world_.range();
    requested_reach_ = reach_within(side_);
    if (range.top_level() > 0) {
        requested_reach_ = std::min(requested_reach_, static_cast<int>(2 * range.detail));
    }
    while (requested_reach_ << (request.levels - 1) < range.view) {
        ++request.levels;
    }
    add_bake_sources(world_, pool_, baker_, request);
    return baker_.begin(std::move(request));
}

bool FarLight::step_bake() {
    if (is_done_) {
        return false;
    }
    const Clock::time_point start = Clock::now();
    const bool has_more = baker_.step();
    baking_time_ += Clock::now() - start;
    is_done_ = !has_more;
    return has_more;
}

void FarLight::take_bake() {
    maps_.upload(baker_);
    const BlockPos eye = baker_.request().eye;

    // Without distant terrain, nothing is known of a surface that is beyond the loaded chunks.
    const int cover = baker_.levels()[0].map.at({eye.x, eye.z}).cover;
    const int sky_light =
        baker_.request().tiles.empty() ? world_.chunks().light_at(eye).value_or(Light()).sky : Light().sky;
    baked_ = {
        .axes = baker_.axes(),
        .eye = eye,
        .hours = requested_hours_,
        .levels = baker_.request().levels,
        .reach = requested_reach_,
        .near_middle = baker_.near_middle(),
        .valley_floor = baker_.valley_floor(),
        .cover_at_eye = cover == world::ColumnHeights::none && sky_light == 0 ? std::numeric_limits<int>::max() : cover,
        .is_eye_shaded = sky_light < Light().sky};
}

void FarLight::bind_uniforms(const Frame& frame, const Sky& sky) const {
    const world::SweepAxes& axes = baked_.axes;
    const glm::dvec3 eye = frame.camera.eye - glm::dvec3(corner_of(axes.origin));
    const glm::dvec2 on_land(eye.x, eye.z);
    const double along = glm::dot(axes.along(), on_land);
    const glm::dvec2 shear = axes.fall * axes.along();
    const double drift = glm::distance(frame.camera.eye, glm::dvec3(corner_of(baked_.eye))) - drift_within_rim;
    const BlockPos block = block_containing(frame.camera.eye);
    constexpr float beyond_all = 1e6f;
    const FarLightBlock values{
        .along_and_origin_height = {axes.along(), along, -eye.y},
        .across_and_extra_fall = {axes.across(), glm::dot(axes.across(), on_land),
                                  axes.fall_of(light_at(sky, frame.moment.hours)) - axes.fall},
        .block_on_land = glm::ivec2(block.x, block.z) - world::MapSquare::around(baked_.eye, 0, side_).first,
        .reach = static_cast<float>(baked_.reach),
        .eye_drift = static_cast<float>(std::max(drift, 0.0)),
        .near_plane = glm::dvec4(shear.x, 1, shear.y,
                                 eye.y + axes.fall * (along - baked_.near_middle) + world::NearShadows::range / 2) /
                      double{world::NearShadows::range},
        .last_level = static_cast<float>(baked_.levels - 1),
        .valley_floor = static_cast<float>(mist_floor_ - frame.camera.eye.y),
        .eye_outdoors = static_cast<float>(1 - glm::smoothstep(12.0, 30.0, baked_.cover_at_eye - frame.camera.eye.y)),
        .finest_reach = static_cast<float>(reach_within(side_)),
        .unknown_cover = glm::vec4(baked_.is_eye_shaded ? beyond_all : -beyond_all)};
    glBindBufferBase(GL_UNIFORM_BUFFER, far_light_uniforms_binding, uniforms_.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof(values), &values, GL_STREAM_DRAW);
}

}  // namespace fieldstone::render
