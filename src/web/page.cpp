#include "web/page.h"

#include <map>

#include <glm/common.hpp>

#include "base/process.h"
#include "fieldstone/scheduler.h"
#include "store/save.h"
#include "web/downloads.h"
#include "web/json_sound.h"
#include "web/requests.h"

namespace fieldstone::web {

std::string Page::answer(std::string_view name, std::string_view arguments) {
    static const std::map<std::string_view, Json (Page::*)(const Json&)> methods{
        {"startDrawing", &Page::start_drawing},
        {"stopDrawing", &Page::stop_drawing},
        {"chooseQuality", &Page::choose_quality},
        {"canvasSize", &Page::canvas_size},
        {"frame", &Page::frame},
        {"work", &Page::work},
        {"open", &Page::open},
        {"flush", &Page::flush},
        {"photograph", &Page::photograph},
        {"setText", &Page::set_text},
    };
    Json reply;
    try {
        const Json given = Json::parse(arguments);
        if (const auto method = methods.find(name); method != methods.end()) {
            reply["value"] = (this->*method->second)(given);
        } else if (std::optional<Json> value = answer_without_world(name, given)) {
            reply["value"] = std::move(*value);
        } else {
            reply["value"] = answer_in_world(name, given, visit());
        }
    } catch (const std::bad_alloc&) {
        reply = {{"error", "there is not enough memory for that in a browser"}};
    } catch (const std::exception& error) {
        reply = {{"error", error.what()}};
    }
    return reply.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

Visit& Page::visit() {
    return visit_ ? *visit_ : throw Error("no world is open");
}

Screen& Page::screen() {
    return screen_ ? *screen_ : throw Error("the graphics device is not available at the moment");
}

Json Page::start_drawing(const Json& /*arguments*/) {
    screen_.emplace().choose(quality_);
    return {};
}

Json Page::stop_drawing(const Json& /*arguments*/) {
    if (visit_) {
        visit_->stop_drawing();
    }
    screen_.reset();
    return {};
}

Json Page::choose_quality(const Json& arguments) {
    const std::string name = arguments.at("name");
    quality_ = name == "auto" ? std::nullopt : std::optional(quality_named(name));
    if (screen_) {
        screen_->choose(quality_);
    }
    return {};
}

Json Page::canvas_size(const Json& arguments) {
    const glm::dvec2 css_size = pair_from(arguments.at("size"));
    const double density = arguments.at("density");
    if (visit_) {
        visit_->sandbox().photo().set_window_size(glm::round(css_size * density));
    }
    const glm::ivec2 size = screen().pixels_for(css_size, density);
    return {size.x, size.y};
}

Json Page::frame(const Json& arguments) {
    const Json& input = arguments.at("input");
    visit().start_drawing();
    visit().set_has_crosshair(input.at("hasCrosshair"));
    visit().run_frame(actions_from(input, visit()), arguments.at("seconds"), screen(), pair_from(arguments.at("size")));
    sandbox::PhotoMode& photo = visit().sandbox().photo();
    if (!visit().loop().screens().photo || (!photo.is_resting() && !photo.shoot())) {  // a still's frames are no guide
        screen().count_frame(arguments.at("drawingSeconds"));
    }
    Json changes = reporter_.changes(visit(), screen(), edit_, input.at("showsHistory"));
    const sound::Heard heard = visit().soundscape().update(arguments.at("seconds"), visit().loop().screens());
    if (Json state = sound_state(heard); !state.is_null()) {
        changes["sound"] = std::move(state);
    }
    return changes;
}

/// Streaming gives out a few jobs at a time, so it is asked again whenever those are done. Returns whether more waits.
Json Page::work(const Json& arguments) {
    const double end = seconds_since_start() + arguments.at("seconds").get<double>();
    if (visit_ && screen_) {
        visit_->start_drawing();
    }
    while (!run_jobs(end - seconds_since_start())) {
        if (!visit_ || visit_->stream() || !run_jobs(0)) {
            return false;
        }
        if (seconds_since_start() >= end) {
            break;
        }
    }
    return true;
}

/// A world that cannot be opened leaves the present one as it is.
Json Page::open(const Json& arguments) {
    const sandbox::Launch launch = launch_from(arguments);
    visit_ = std::make_unique<Visit>(launch);
    reporter_ = {};
    edit_ = 0;
    return {{"work", visit_->work_count()}, {"hasEdits", visit_->sandbox().site().has_edits()}};
}

/// With `keeps`, the world gets a file even though nothing is built in it.
Json Page::flush(const Json& arguments) {
    sandbox::Sandbox& sandbox = visit().sandbox();
    if (arguments.at("keeps")) {
        sandbox.site().save()->keep();
    }
    if (arguments.at("endsGesture")) {
        sandbox.builder().finish();
    }
    sandbox.autosave().flush();
    const std::optional<std::filesystem::path> file = sandbox.site().status().file;
    return {{"file", file ? Json(file->string()) : Json()},
            {"work", visit().work_count()},
            {"title", sandbox.recipe().recipe().name()}};
}

Json Page::photograph(const Json& arguments) {
    view::WorldView& view = visit().view();
    write_picture(visit().sandbox(), screen().photograph(view, pair_from(arguments.at("size"))), view.field_of_view());
    return {};
}

Json Page::set_text(const Json& arguments) {
    visit().sandbox().recipe().set_text_and_values(arguments.at("text"));
    edit_ = arguments.at("edit");
    return {};
}

}  // namespace fieldstone::web
