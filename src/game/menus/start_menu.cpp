#include "game/menus/start_menu.h"

#include <GLFW/glfw3.h>

#include "base/logging.h"
#include "base/text.h"
#include "fieldstone/error.h"
#include "game/input/keys.h"
#include "game/ui/widgets.h"
#include "sandbox/new_world.h"

namespace fieldstone::game {
namespace {

constexpr const char* example_formula = "y < 30 * fbm2(x / 90, z / 90, 5)";
constexpr float widest_page = 1400;

}  // namespace

void StartMenu::handle(const Event& event) {
    if (event.is_key_press() && event.code == GLFW_KEY_ESCAPE) {
        saves_.back_out();
        join_.close();
        formula_.back_out();
    } else if (event.kind == Event::Kind::drop) {
        prepare([file = event.file, seed = seed_] { return sandbox::launch_dropped_file(file, seed); },
                /*is_formula=*/false);
    }
}

StartMenu::Choice StartMenu::draw(Overlay& overlay, SettingsPanel& settings) {
    const ImU32 top = colours::of(0x1c2a33);
    ImGui::GetBackgroundDrawList()->AddRectFilledMultiColor({0, 0}, to_imgui(screen_size()), top, top, colours::ground,
                                                            colours::ground);
    if (settings.is_open()) {
        settings.draw(overlay);
        return {};
    }
    if (std::optional<sandbox::Launch> launch = join_.take_launch()) {
        return {std::move(launch)};
    }
    if (join_.is_open()) {
        join_.draw(overlay);
        return {};
    }
    ImGui::SetNextWindowPos(to_imgui({screen_size().x / 2, 0}), ImGuiCond_Always, {0.5f, 0});
    ImGui::SetNextWindowSize(to_imgui({std::min(screen_size().x, widest_page * overlay.scale()), screen_size().y}));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(glm::vec2(36, 22) * overlay.scale()));
    ImGui::Begin("Start", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();

    const bool quits = draw_heading(overlay, settings);
    draw_fields(overlay);
    if (!settings.warning().empty()) {
        draw_text(settings.warning(), colours::fault);
    }
    ImGui::Spacing();
    begin_flat_child("worlds");
    if (const std::optional<std::filesystem::path> file = saves_.draw(overlay)) {
        prepare_save(*file);
    }
    if (const GalleryEntry* const entry = gallery_.draw(overlay)) {
        prepare(
            [name = entry->name, file = entry->file, seed = seed_] {
                return sandbox::launch_new_world(GalleryEntry{name, file}.load(), seed, file);
            },
            /*is_formula=*/false);
    }
    ImGui::EndChild();
    ImGui::End();
    return {take_launch(), quits};
}

bool StartMenu::draw_heading(Overlay& overlay, SettingsPanel& settings) {
    const float button_width = 100 * overlay.scale();
    draw_text("Fieldstone", colours::text, overlay.fonts().title);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 3.3f * button_width - 2 * ImGui::GetStyle().ItemSpacing.x);
    if (button(overlay, "Join a friend", 1.3f * button_width)) {
        join_.open();
    }
    ImGui::SameLine();
    if (button(overlay, "Settings", button_width)) {
        settings.open();
    }
    ImGui::SameLine();
    const bool quits = button(overlay, "Quit", button_width);
    draw_text("Every world is a short formula. Pick one, or paste your own.", colours::quiet);
    ImGui::Spacing();
    return quits;
}

/// What is typed or pasted while no field has the keyboard goes to the formula.
void StartMenu::draw_fields(Overlay& overlay) {
    const auto is_text = [](const Event& event) {
        return (event.kind == Event::Kind::character && event.code != ' ') ||
               (event.with_ctrl && shortcut_letter(event.code) == 'V');
    };
    if (!ImGui::GetIO().WantTextInput && std::ranges::any_of(overlay.keystrokes(), is_text)) {
        formula_.set_has_keyboard(true);
    }
    const float scale = overlay.scale();
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const glm::vec2 size(-(150 + 130 + 64) * scale - 3 * spacing, formula_.wanted_height());
    const CodeEditor::Activity activity =
        formula_.draw(overlay, "formula", size, is_fault_in_formula_ ? fault_ : std::nullopt, example_formula);
    if (activity.has_typed || activity.has_dragged) {
        fault_.reset();
    }

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, to_imgui(glm::vec2(12, 9) * scale));
    ImGui::SameLine();
    is_z_up_ = is_z_up_ != button(overlay, is_z_up_ ? "Z is up" : "Y is up", 64 * scale + spacing);
    if (ImGui::IsItemHovered()) {
        draw_tooltip("Which axis points up. Books usually have z, and shaders y.");
    }
    ImGui::SameLine();
    const bool plays_formula = button(overlay, "Play formula", 130 * scale, /*is_main=*/true) || activity.has_entered;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    text_field(overlay, "seed", seed_, "Seed (optional)");
    ImGui::PopStyleVar();

    if (plays_formula) {
        const bool is_blank = trimmed(formula_.text()).empty();
        prepare([formula = is_blank ? example_formula : formula_.text(), is_z_up = is_z_up_ && !is_blank,
                 seed = seed_] { return sandbox::launch_formula(formula, is_z_up, seed); },
                /*is_formula=*/true);
    }
    if (fault_) {
        draw_text(is_fault_in_formula_ ? fault_->cause : fault_->report, colours::fault,
                  is_fault_in_formula_ ? nullptr : overlay.fonts().code);
    }
}

void StartMenu::prepare(std::function<sandbox::Launch()> launch, bool is_formula) {
    if (preparing_.is_busy()) {
        return;
    }
    fault_.reset();
    is_fault_in_formula_ = is_formula;
    opening_.reset();
    preparing_.start([launch = std::move(launch)](const std::stop_token&) { return launch(); });
}

void StartMenu::prepare_save(const std::filesystem::path& file) {
    if (!preparing_.is_busy()) {
        opening_ = file;
        preparing_.start([file](const std::stop_token&) { return sandbox::continue_save(file); });
    }
}

std::optional<sandbox::Launch> StartMenu::take_launch() {
    try {
        return preparing_.take();
    } catch (const Error& error) {
        if (opening_) {
            saves_.report(*opening_, error.what());
        } else {
            fault_ = sandbox::Fault::of(error);
            log_line(LogLevel::info, error.what());
        }
        return std::nullopt;
    }
}

}  // namespace fieldstone::game
