#include "web/visit.h"

#include <algorithm>
#include <cmath>

#include "store/save.h"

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
                        .full_view = sandbox::least_full_view}) {
    sandbox_.builder().clipboards().refresh();
}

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
        switch_screens(action.kind);
    }
    const bool has_new_terrain = loop_.update(actions, seconds, view().display_state({screen.view_distance()}));
    view().update(actions, seconds, has_new_terrain);
    aspect_ = static_cast<double>(size.x) / size.y;
    view().set_field_of_view(field_of_view_for(aspect_));
    screen.draw(view(), size, {.outlines_target = has_crosshair_ || actions.pointer.has_value()});
}

bool Visit::stream() {
    if (view_) {
        return view_->stream();
    }
    sandbox_.world().update(sandbox_.gameplay().eye());
    return sandbox_.world().is_complete();
}

std::uint64_t Visit::work_count() {
    if (counted_places_ != sandbox_.places().all()) {
        counted_places_ = sandbox_.places().all();
        ++place_changes_;
    }
    return sandbox_.site().save()->work_count() + place_changes_;
}

/// Esc backs out of photo mode or the Export dialog, or gives up a stroke, or else closes the tool bar.
void Visit::switch_screens(sandbox::Action::Kind action) {
    using Kind = sandbox::Action::Kind;
    if (action == Kind::toggle_relief) {
        toggle_relief();
    } else if (action == Kind::toggle_photo) {
        loop_.toggle_photo(view().field_of_view());
    } else if (action == Kind::toggle_menu && loop_.screens().photo) {
        loop_.back_out_of_photo();
    } else if (action == Kind::toggle_menu && loop_.screens().exporting) {
        loop_.back_out_of_export();
    } else if (action == Kind::toggle_tools ||
               (action == Kind::toggle_menu && loop_.screens().tools && !sandbox_.toolbox().cancel())) {
        loop_.toggle_tools();
    }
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
