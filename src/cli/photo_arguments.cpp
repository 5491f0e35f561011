#include "cli/photo_arguments.h"

#include <algorithm>

#include <fmt/format.h>

#include "cli/values.h"
#include "sandbox/photo/camera_path.h"

namespace fieldstone::cli {
namespace {

using sandbox::MarkedView;

/// The view along a cube's diagonal, in which its three sides look alike.
constexpr Look isometric_look{-45, -35.264389682754654};
constexpr glm::ivec2 panorama_size{2048, 1024};

/// Options of which none goes with any of some others.
struct Contradiction {
    std::vector<std::string> options;
    std::vector<std::string> others;
    std::string_view reason;
};

std::vector<Contradiction> contradictions() {
    const std::vector<std::string> measuring{"--frames", "--passes", "--json"};
    return {
        {{"--relief"},
         {"--samples", "--fov", "--roll", "--exposure", "--blur", "--focus", "--panorama", "--isometric", "--path"},
         "the relief view has a camera of its own"},
        {{"--panorama"}, {"--isometric"}, "a picture has one projection"},
        {{"--panorama"}, {"--fov", "--roll"}, "a panorama is level, and shows all directions"},
        {{"--isometric"}, {"--fov"}, "its rays are parallel; --span sets how much it shows"},
        {{"--panorama", "--isometric"}, {"--blur", "--focus"}, "only a perspective has a depth of field"},
        {{"--path"},
         {"--at", "--look", "--fov", "--roll", "--time", "--season", "--weather", "--moon", "--exposure", "--blur",
          "--focus"},
         "the path's views set that"},
        {{"--samples", "--blur", "--panorama", "--isometric", "--path"},
         measuring,
         "only a single ordinary frame is measured"},
    };
}

Option real_option(std::string name, std::string value_name, std::string help, double low, double high, auto& value) {
    return {std::move(name), std::move(value_name), std::move(help),
            [&value, low, high](std::string_view option, const std::string& text) {
                value = parse_real(option, text, low, high);
            }};
}

}  // namespace

void PhotoArguments::add_options(std::vector<Option>& options) {
    const auto projection = [this](std::string name, std::string help, StillProjection chosen) {
        return Option{std::move(name), "", std::move(help),
                      [this, chosen](std::string_view, const std::string&) { still.projection = chosen; }};
    };
    options.insert(
        options.end(),
        {
            real_option("--fov", "DEGREES", "The field of view from top to bottom; 70 if not given",
                        MarkedView::least_field_of_view, MarkedView::most_field_of_view, camera_.field_of_view),
            real_option("--roll", "DEGREES", "Tilts the top of the camera to the right", -360, 360, camera_.roll),
            real_option("--exposure", "STOPS", "Each stop doubles the light", -MarkedView::most_exposure,
                        MarkedView::most_exposure, exposure_),
            {"--samples", "N", "Makes a still from N frames, with clean edges, soft shadows and bounced light",
             [this](auto option, auto& text) {
                 still.samples = static_cast<int>(parse_integer(option, text, 1, StillOptions::most_samples));
             }},
            real_option("--blur", "PERCENT", "Depth of field: the horizon's blur, in hundredths of the height", 0,
                        StillOptions::most_blur, still.blur),
            real_option("--focus", "BLOCKS", "The distance that stays sharp; by default that of the picture's middle",
                        0, WorldOptions::longest_view, still.focus_distance),
            projection("--panorama", "Makes a still of all directions; 2048x1024 by default",
                       StillProjection::panorama),
            projection("--isometric", "Makes a still with parallel rays, centred on the eye",
                       StillProjection::isometric),
            real_option("--span", "BLOCKS", "How much an isometric picture shows from bottom to top; 128 if not given",
                        StillOptions::least_isometric_height, StillOptions::most_isometric_height,
                        still.isometric_height),
            {"--path", "FILE", "Renders numbered frames along a camera path",
             [this](auto /*option*/, auto& text) { path_file = text; }},
            real_option("--fps", "N", "A film's frames in each second; 30 if not given", 1, 240, frames_per_second),
            real_option("--seconds", "S", "A film's length; by default the path's own", 0.01, 3600, seconds),
        });
    for (Option& option : options) {
        option.accept = [this, names = option.names, accept = std::move(option.accept)](std::string_view name,
                                                                                        const std::string& text) {
            given_.insert(names);
            accept(name, text);
        };
    }
}

void PhotoArguments::require_consistent() const {
    const auto given = [this](const std::string& option) { return is_given(option); };
    for (const Contradiction& rule : contradictions()) {
        const auto option = std::ranges::find_if(rule.options, given);
        const auto other = std::ranges::find_if(rule.others, given);
        if (option != rule.options.end() && other != rule.others.end()) {
            throw UsageError(fmt::format("{} cannot be used with {}: {}", *option, *other, rule.reason));
        }
    }
    for (const auto& [option, needed] :
         {std::pair("--focus", "--blur"), {"--span", "--isometric"}, {"--fps", "--path"}, {"--seconds", "--path"}}) {
        if (is_given(option) && !is_given(needed)) {
            throw UsageError(fmt::format("{} needs {}", option, needed));
        }
    }
}

bool PhotoArguments::is_still() const {
    return is_given("--samples") || is_given("--blur") || still.projection != StillProjection::perspective;
}

void PhotoArguments::default_to(const link::Lens& lens) {
    camera_.field_of_view = is_given("--fov") ? camera_.field_of_view : lens.field_of_view;
    camera_.roll = is_given("--roll") || is_given("--panorama") ? camera_.roll : lens.roll;
    exposure_ = is_given("--exposure") ? exposure_ : lens.exposure;
}

Frame PhotoArguments::applied_to(Frame frame) const {
    frame.camera.field_of_view = camera_.field_of_view;
    frame.camera.roll = camera_.roll;
    frame.exposure = exposure_;
    if (still.projection == StillProjection::isometric && !is_given("--look")) {
        frame.camera.look = isometric_look;
    }
    if (still.projection == StillProjection::panorama && !is_given("--size")) {
        frame.size = panorama_size;
    }
    return frame;
}

}  // namespace fieldstone::cli
