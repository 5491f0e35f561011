#include "game/menus/pause_menu.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/weather_changes.h"
#include "game/ui/multiplayer_view.h"
#include "game/ui/widgets.h"
#include "sandbox/sandbox.h"

namespace fieldstone::game {
namespace {

constexpr float clock_label_width = 70;

MenuChoice draw_buttons(Overlay& overlay, const sandbox::Multiplayer& multiplayer, float width) {
    std::vector<std::pair<const char*, MenuChoice>> buttons{
        {"Resume", MenuChoice::resume},
        {"Back to the spawn", MenuChoice::return_to_start},
        {"Settings", MenuChoice::settings},
        {"Photo mode", MenuChoice::photo},
        {"Export", MenuChoice::export_box},
        {"Copy a link", MenuChoice::copy_link},
        {"Other worlds", MenuChoice::leave_world},
        {"Quit", MenuChoice::quit},
    };
    if (multiplayer.is_alone()) {
        buttons.emplace(buttons.begin() + 2, "Open to friends", MenuChoice::open_to_friends);
    } else if (!multiplayer.is_guest()) {
        buttons.emplace(buttons.begin() + 2, "Close to friends", MenuChoice::close_to_friends);
    }
    MenuChoice chosen = MenuChoice::none;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 5 * overlay.scale()});
    for (const auto& [label, choice] : buttons) {
        const bool shares_row = choice == MenuChoice::export_box || choice == MenuChoice::copy_link;
        if (choice == MenuChoice::copy_link) {
            ImGui::SameLine();
        }
        const float own_width = shares_row ? (width - ImGui::GetStyle().ItemSpacing.x) / 2 : width;
        chosen = button(overlay, label, own_width, choice == MenuChoice::resume) ? choice : chosen;
    }
    ImGui::PopStyleVar();
    return chosen;
}

std::string saving_text(const SaveStatus& save, const sandbox::Multiplayer& multiplayer) {
    if (multiplayer.is_guest()) {
        return "The host keeps this world, and your place in it.";
    }
    if (!save.fault.empty()) {
        return "Your latest changes are not saved yet.";
    }
    return save.file ? fmt::format("Saved as you build, under the name {}.", in_quotes(save.file->stem().string()))
                     : "Once you build something, this world saves itself.";
}

void draw_controls(const Bindings& bindings, float keys_width) {
    const auto keys = [&](Control control) { return bindings.label_of(control); };
    const auto rows = std::to_array<std::pair<std::string, const char*>>({
        {fmt::format("{} {} {} {}", keys(Control::forward), keys(Control::left), keys(Control::back),
                     keys(Control::right)),
         "walk"},
        {keys(Control::rise), "jump, or rise"},
        {keys(Control::sink), "sink"},
        {keys(Control::sprint), "sprint"},
        {keys(Control::fly), "fly"},
        {"Left, right click", "break, place, open"},
        {"Middle click", "pick"},
        {"1 to 9, wheel", "choose a block"},
        {keys(Control::picker), "all blocks"},
        {keys(Control::console) + ", " + keys(Control::chat), "console, chat"},
        {keys(Control::first_corner) + ", " + keys(Control::second_corner), "select a box"},
        {"Ctrl+Z, Ctrl+Y", "undo, redo"},
        {keys(Control::studio) + ", " + keys(Control::relief), "Studio, relief view"},
        {keys(Control::new_seed), "new seed"},
        {keys(Control::photo) + ", " + keys(Control::screenshot), "photo, screenshot"},
        {keys(Control::statistics), "statistics"},
        {keys(Control::full_screen), "full screen"},
    });
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ImGui::GetFontSize() / 6});
    for (const auto& [key, effect] : rows) {
        draw_text(key, colours::accent);
        ImGui::SameLine(keys_width);
        draw_text(effect, colours::quiet);
    }
    ImGui::PopStyleVar();
}

void draw_clock(Overlay& overlay, Site& site) {
    constexpr double first_minute = 0;
    constexpr double last_minute = 24 - 1.0 / 60;
    const float label_width = clock_label_width * overlay.scale();
    const WorldClock before = site.clock();
    WorldClock clock = before;
    Moment& moment = clock.moment;

    begin_row("Time", label_width);
    ImGui::SetNextItemWidth(-90 * overlay.scale());
    ImGui::SliderScalar("##time", ImGuiDataType_Double, &moment.hours, &first_minute, &last_minute,
                        time_text(moment.hours).c_str(), ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    overlay.log_place("Time");
    ImGui::SameLine();
    ImGui::Checkbox("Runs", &clock.is_running);
    overlay.log_place("Runs");

    begin_row("Season", label_width);
    moment.season = static_cast<Season>(choose(overlay, season_names, static_cast<std::size_t>(moment.season)));
    if (clock != before && site.role() == PlayerRole::admin) {
        site.set_clock(clock);
    }
}

void draw_weather(Overlay& overlay, sandbox::Sandbox& sandbox) {
    const std::optional<WeatherKind> kind = sandbox.site().clock().weather;
    const std::size_t present = kind ? static_cast<std::size_t>(*kind) : weather_choice_names.size() - 1;
    begin_row("Weather", clock_label_width * overlay.scale());
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    if (const std::size_t chosen = choose(overlay, weather_choice_names, present); chosen != present) {
        sandbox.builder().submit(fmt::format("weather {}", weather_choice_names.at(chosen)));
    }
    ImGui::PopStyleVar();
}

}  // namespace

MenuChoice PauseMenu::draw(Overlay& overlay, const Bindings& bindings, sandbox::Sandbox& sandbox) {
    constexpr std::array<std::string_view, 2> pages{"players", "controls"};
    const sandbox::Multiplayer& multiplayer = sandbox.multiplayer();
    const float scale = overlay.scale();
    begin_centred_window("Paused", 540 * scale);
    ImGui::BeginGroup();
    draw_text(multiplayer.is_alone() ? "Paused" : "Menu", colours::text, overlay.fonts().heading);
    const MenuChoice choice = draw_buttons(overlay, multiplayer, 210 * scale);
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + 210 * scale);
    ImGui::TextDisabled("%s", saving_text(sandbox.autosave().status(), multiplayer).c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndGroup();
    ImGui::SameLine(0, 30 * scale);
    ImGui::BeginGroup();
    if (!multiplayer.is_alone()) {
        page_ = choose(overlay, pages, page_);
    }
    if (multiplayer.is_alone() || page_ == 1) {
        draw_controls(bindings, 118 * scale);
    } else {
        // As high as the controls, so that the buttons stay in their places.
        draw_friends(overlay, multiplayer, 17 * (7 * ImGui::GetFontSize() / 6));
    }
    ImGui::EndGroup();
    if (!fault_.empty()) {
        draw_text(fault_, colours::fault);
    }
    ImGui::Separator();
    ImGui::BeginDisabled(!sandbox.is_admin());
    draw_clock(overlay, sandbox.site());
    draw_weather(overlay, sandbox);
    ImGui::EndDisabled();
    ImGui::End();
    return choice;
}

}  // namespace fieldstone::game
