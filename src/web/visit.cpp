#include "web/visit.h"

#include <algorithm>
#include <cmath>

namespace fieldstone::web {
namespace {

/// In MiB. A phone ends a page that takes much more.
constexpr int memory_budget = 192;

/// An upright screen gets more height, so that it is not a slit.
double field_of_view_for(double aspect) {
    constexpr double usual = Camera().field_of_view;
    return aspect < 1 ? std::min(usual / std::sqrt(aspect), 95.0) : usual;
}

}  // namespace

Visit::Visit(const sandbox::Launch& launch)
    : sandbox_(launch, {.view = launch.terrain.sky().limit_view(view::default_software_view),
                        .full_view = sandbox::least_full_view}) {}

void Visit::start_drawing() {
    if (view_) {
        return;
    }
    view_.emplace(sandbox_, loop_.screens(), RendererOptions{.memory_budget = memory_budget}, /*threads=*/0);
    if (loop_.screens().relief) {
        view_->open_relief();
    }
}

view::WorldView& Visit::view() {
    return view_ ? *view_ : throw Error("the graphics device is not available at the moment");
}

void Visit::run_frame(const sandbox::Actions& actions, double seconds, Screen& screen, glm::ivec2 size) {
    for (const sandbox::Action& action : actions.events) {
        if (action.kind == sandbox::Action::Kind::toggle_relief) {
            toggle_relief();
        }
    }
    const bool has_new_terrain = loop_.update(actions, seconds, view().display_state({screen.view_distance()}));
    view().update(actions, seconds, has_new_terrain);
    aspect_ = static_cast<double>(size.x) / size.y;
    view().set_field_of_view(field_of_view_for(aspect_));
    screen.draw(view(), size, {.outlines_target = has_crosshair_});
}

bool Visit::stream() {
    if (view_) {
        return view_->stream();
    }
    sandbox_.world().update(sandbox_.gameplay().eye());
    return sandbox_.world().is_complete();
}

void Visit::toggle_relief() {
    loop_.toggle_relief();
    if (loop_.screens().relief) {
        view().open_relief();
    }
}

glm::dvec3 Visit::direction_at(glm::dvec2 point) {
    return sandbox::ray_through_picture(view().camera(), point, aspect_).direction;
}

void Visit::travel_to(glm::dvec2 point) {
    if (const auto feet = view().draws_relief() ? view().relief().ground_at(point) : std::nullopt) {
        loop_.travel_to(*feet);
    }
}

}  // namespace fieldstone::web
