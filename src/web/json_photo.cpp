#include "web/json_photo.h"

#include <map>

#include <glm/common.hpp>

#include "base/text.h"

namespace fieldstone::web {
namespace {

Json slider_states(const sandbox::PhotoSettings& settings) {
    Json sliders = Json::array();
    for (const sandbox::PhotoSlider& slider : sandbox::photo_sliders()) {
        sliders.push_back({{"label", slider.label},
                           {"tab", sandbox::photo_tab_labels.at(static_cast<std::size_t>(slider.tab))},
                           {"steps", slider.scale.steps},
                           {"position", slider.position(settings)},
                           {"text", slider.text(settings)},
                           {"applies", slider.applies_to(settings)}});
    }
    return sliders;
}

Json size_states(const sandbox::PhotoMode& photo) {
    Json sizes = Json::array();
    for (const sandbox::PictureSize& size : sandbox::picture_sizes) {
        sizes.push_back({{"label", size.label},
                         {"pixels", {size.pixels.x, size.pixels.y}},
                         {"isChosen", size.pixels == photo.chosen_size()}});
    }
    return sizes;
}

}  // namespace

Json photo_state(Visit& visit) {
    if (!visit.loop().screens().photo) {
        return {};
    }
    const sandbox::PhotoMode& photo = visit.sandbox().photo();
    Json marks = Json::array();
    for (std::size_t index = 0; index < photo.path().views().size(); ++index) {
        marks.push_back(mark_label(photo.path(), index));
    }
    return {{"showsPanel", photo.shows_panel()},
            {"isPreviewing", photo.is_previewing()},
            {"sliders", slider_states(photo.settings())},
            {"projection", sandbox::projection_labels.at(static_cast<std::size_t>(photo.settings().projection))},
            {"sizes", size_states(photo)},
            {"pixels", {photo.picture_size().x, photo.picture_size().y}},
            {"marks", std::move(marks)},
            {"film", film_remark(photo)}};
}

Json shoot_state(sandbox::PhotoMode& photo) {
    if (const sandbox::Shoot* const shoot = photo.shoot()) {
        return {{"label", shoot->label()}, {"share", shoot->share()}};
    }
    return photo.writer().backlog() > 0 ? Json{{"label", "Saving"}, {"share", 1}} : Json();
}

Json use_photo(const Json& arguments, Visit& visit) {
    using sandbox::PhotoMode;
    static const std::map<std::string_view, void (PhotoMode::*)()> plain_verbs{
        {"panel", &PhotoMode::toggle_panel},     {"reset", &PhotoMode::reset},          {"mark", &PhotoMode::mark},
        {"preview", &PhotoMode::toggle_preview}, {"picture", &PhotoMode::save_picture}, {"film", &PhotoMode::save_film},
    };
    if (!visit.loop().screens().photo) {
        return {};
    }
    PhotoMode& photo = visit.sandbox().photo();
    const std::string verb = arguments.at("verb");
    const std::size_t index = arguments.value("index", std::size_t{0});
    if (verb == "slide" && index < sandbox::photo_sliders().size()) {
        photo.move_slider(sandbox::photo_sliders()[index], arguments.at("position"));
    } else if (verb == "project") {
        const std::string name = arguments.at("name");
        photo.set_projection(
            static_cast<StillProjection>(index_of_name("projection", name, sandbox::projection_labels)));
    } else if (verb == "size") {
        photo.choose_size(glm::clamp(pair_from(arguments.at("pixels")), 0.0, 1e6));
    } else if (verb == "go") {
        photo.go_to_mark(index);
    } else if (verb == "remove") {
        photo.remove_mark(index);
    } else {
        (photo.*plain_verbs.at(verb))();
    }
    return {};
}

}  // namespace fieldstone::web
