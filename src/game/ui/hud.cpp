#include "game/ui/hud.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/boxes.h"
#include "base/moon.h"
#include "base/system.h"
#include "base/text.h"
#include "base/weather_changes.h"
#include "game/input/keys.h"
#include "game/input/placer_keys.h"
#include "game/ui/widgets.h"
#include "sandbox/labels.h"

namespace fieldstone::game {
namespace {

// These lengths are before the interface's scaling.
constexpr float slot_size = 52;

/// Draws text on a dark plate. `pivot` says which point of the plate is at `position`: (0, 0) is its top left.
void draw_label(const Overlay& overlay, std::string_view text, glm::vec2 position, glm::vec2 pivot, float width,
                ImU32 plate = colours::plate, ImDrawList& canvas = *ImGui::GetBackgroundDrawList()) {
    const glm::vec2 padding = glm::vec2(12, 6) * overlay.scale();
    const float wrap = std::max(width - 4 * padding.x, ImGui::GetFontSize());
    const char* const end = text.data() + text.size();
    const glm::vec2 size = to_glm(ImGui::CalcTextSize(text.data(), end, false, wrap)) + 2.0f * padding;
    const glm::vec2 corner = position - pivot * size;
    canvas.AddRectFilled(to_imgui(corner), to_imgui(corner + size), plate, 8 * overlay.scale());
    canvas.AddText(ImGui::GetFont(), ImGui::GetFontSize(), to_imgui(corner + padding), colours::text, text.data(), end,
                   wrap);
}

double mebibytes(std::size_t bytes) {
    return static_cast<double>(bytes) / (1 << 20);
}

/// The labels of a parameter's keys, without unknown keys and keys that the game uses itself.
std::string usable_keys(const Parameter& parameter, const Bindings& bindings) {
    std::string labels;
    for (const std::string& name : parameter.keys) {
        const std::optional<int> key = key_named(name);
        const std::optional<Control> control = key ? bindings.control_of(*key) : std::nullopt;
        if (key && (!control || is_for_tools(*control)) && !slot_of_key(*key)) {
            labels += (labels.empty() ? "" : " ") + key_label(*key);
        }
    }
    return labels;
}

}  // namespace

void draw_crosshair(const Overlay& overlay) {
    for (const auto& [rim, colour] : {std::pair{1.0f, colours::plate}, {0.0f, colours::text}}) {
        for (const glm::vec2 arm : {glm::vec2(8, 1), glm::vec2(1, 8)}) {
            const glm::vec2 reach = (arm + rim) * overlay.scale();
            ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(screen_size() / 2.0f - reach),
                                                          to_imgui(screen_size() / 2.0f + reach), colour);
        }
    }
}

void draw_hotbar(Overlay& overlay, const sandbox::Hotbar& hotbar) {
    const float slot = std::floor(std::min(slot_size * overlay.scale(), screen_size().x / sandbox::hotbar_size));
    const float unit = slot / slot_size;
    const glm::vec2 size(slot * sandbox::hotbar_size, slot);
    const glm::vec2 corner((screen_size().x - size.x) / 2, screen_size().y - size.y - screen_margin * unit);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled(to_imgui(corner), to_imgui(corner + size), colours::plate, 6 * unit);
    for (int i = 0; i < sandbox::hotbar_size; ++i) {
        const glm::vec2 low = corner + glm::vec2(slot * static_cast<float>(i), 0);
        canvas.AddImage(overlay.icon(hotbar.blocks[i]), to_imgui(low + 6 * unit), to_imgui(low + slot - 6 * unit));
        canvas.AddText(to_imgui(low + glm::vec2(4, 1) * unit), colours::text, std::to_string(i + 1).c_str());
        if (i == hotbar.selected) {
            canvas.AddRect(to_imgui(low), to_imgui(low + slot), colours::accent, 6 * unit, 0, 2.5f * unit);
        }
    }
}

void draw_notice(const Overlay& overlay, std::string_view text, float width) {
    const float above_hotbar = screen_size().y - (slot_size + 2 * screen_margin) * overlay.scale();
    draw_label(overlay, text, {width / 2, above_hotbar}, {0.5f, 1}, width);
}

void draw_fault(const Overlay& overlay, const std::string& report) {
    ImGui::PushFont(overlay.fonts().code);
    draw_label(overlay, report, {screen_size().x / 2, screen_size().y * 0.7f}, {0.5f, 0.5f}, screen_size().x,
               colours::fault_ground);
    ImGui::PopFont();
}

void draw_save_fault(const Overlay& overlay, const std::string& fault, float width) {
    draw_label(overlay, "Not saved: " + fault + "\nYour changes are kept in memory, and the game keeps trying.",
               {width / 2, screen_margin * overlay.scale()}, {0.5f, 0}, std::min(width, 760 * overlay.scale()),
               colours::fault_ground, *ImGui::GetForegroundDrawList());
}

void draw_progress(const Overlay& overlay, double share, float width, std::string_view label) {
    const float scale = overlay.scale();
    const glm::vec2 size = glm::vec2(300, 54) * scale;
    const glm::vec2 corner = glm::vec2(width / 2, 0.62f * screen_size().y) - size / 2.0f;
    const glm::vec2 padding = glm::vec2(14, 9) * scale;
    const glm::vec2 bar_size(size.x - 2 * padding.x, 8 * scale);
    const glm::vec2 bar = corner + glm::vec2(padding.x, 34 * scale);
    const char* const way_out = "Esc cancels";
    ImDrawList& canvas = *ImGui::GetForegroundDrawList();
    canvas.AddRectFilled(to_imgui(corner), to_imgui(corner + size), colours::of(0x0c1114, 220), 8 * scale);
    canvas.AddText(to_imgui(corner + padding), colours::text, fmt::format("{}: {:.0f}%", label, 100 * share).c_str());
    canvas.AddText(to_imgui(corner + padding + glm::vec2(bar_size.x - ImGui::CalcTextSize(way_out).x, 0)),
                   colours::quiet, way_out);
    canvas.AddRectFilled(to_imgui(bar), to_imgui(bar + bar_size), colours::of(0x33434d), 4 * scale);
    canvas.AddRectFilled(to_imgui(bar), to_imgui(bar + bar_size * glm::vec2(share, 1)), colours::accent, 4 * scale);
}

void draw_statistics(const Overlay& overlay, const Statistics& statistics) {
    const auto& [device, frame_seconds, player, target, world, frame, moment, quality] = statistics;
    std::string text = fmt::format("{:.0f} FPS ({:.1f} ms), {}\n", 1 / frame_seconds, 1000 * frame_seconds, device);
    text += fmt::format("Eye {:.2f}, {:.2f}, {:.2f}   look {:.0f}, {:.0f}{}\n", player.eye().x, player.eye().y,
                        player.eye().z, player.look.yaw, player.look.pitch, player.is_flying ? "   flying" : "");
    text += fmt::format("Time {} in {}   weather {}   moon {}   quality {}\n", time_text(moment.hours),
                        sandbox::name_of(moment.season), weather_name(nearest_weather(moment.weather)),
                        moon_name_on(moment.day), sandbox::name_of(quality));
    text += fmt::format("Chunks {} loaded, {} drawn, {} jobs\n", world.chunks, frame.chunks_drawn, world.jobs);
    text += fmt::format("View {}, in full to {}, then {} tiles\n", world.view, world.full_view, world.far_tiles);
    text += fmt::format("Quads {} in {} draw calls\n", frame.quads_drawn, frame.draw_calls);
    text += fmt::format("Memory {:.0f} MiB: blocks {:.1f}, meshes {:.1f}", mebibytes(resident_bytes()),
                        mebibytes(world.block_bytes), mebibytes(frame.mesh_bytes));
    for (const PassTime& pass : frame.passes) {
        text += fmt::format("\nPass {} {:.2f} ms", pass.name, pass.milliseconds);
    }
    if (target) {
        text += fmt::format("\nTarget {} at {}, {}, {}", target->block.name(), target->position.x, target->position.y,
                            target->position.z);
    }
    draw_label(overlay, text,
               glm::vec2(screen_size().x, 0) + glm::vec2(-screen_margin, screen_margin) * overlay.scale(), {1, 0},
               screen_size().x);
}

void begin_world_card(const Overlay& overlay, const Recipe& recipe, const Bindings& bindings,
                      std::optional<double> solid_share) {
    ImGui::SetNextWindowPos(to_imgui(glm::vec2(screen_margin * overlay.scale())));
    ImGui::SetNextWindowSizeConstraints({0, 0}, to_imgui(screen_size() - 2 * screen_margin * overlay.scale()));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colours::plate);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(glm::vec2(14, 10) * overlay.scale()));
    ImGui::Begin("World", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();

    ImGui::TextUnformatted(shortened(recipe.name(), 32).c_str());
    if (solid_share) {
        ImGui::SameLine();
        ImGui::TextDisabled("%.2f%% solid", 100 * *solid_share);
    }
    for (const Parameter& parameter : recipe.parameters()) {
        if (const std::string keys = usable_keys(parameter, bindings); !keys.empty()) {
            draw_key_hint(overlay, keys, shortened(parameter.name + " " + parameter.value_text(), 32));
        }
    }
}

void draw_building_hints(const Overlay& overlay, const Bindings& bindings, const sandbox::Selection& selection) {
    draw_key_hint(overlay, bindings.label_of(Control::tools), "building tools");
    draw_key_hint(overlay, bindings.label_of(Control::picker), "choose a block");
    draw_key_hint(overlay, bindings.label_of(Control::console), "console");
    const std::optional<Box> box = selection.box();
    draw_key_hint(overlay, bindings.label_of(Control::first_corner) + " " + bindings.label_of(Control::second_corner),
                  box ? sandbox::size_text(*box) + " selected" : "select a box");
    if (box) {
        draw_key_hint(overlay, bindings.label_of(Control::clear_selection), "select nothing");
    }
}

void draw_placing_hints(const Overlay& overlay, const Box& model, const sandbox::Placer& placer) {
    ImGui::TextUnformatted(fmt::format("Model of {} at {}", sandbox::size_text(model), to_text(model.min)).c_str());
    draw_key_hint(overlay, "Click Enter", "place");
    if (!placer.follows_aim()) {
        draw_key_hint(overlay, "Right click", "move it to the aim");
    }
    draw_key_hint(overlay, "Arrows PgUp PgDn", "nudge; Shift for 8");
    draw_key_hint(overlay, "Wheel " + key_label(turn_model_key), "turn");
    draw_key_hint(overlay, key_label(mirror_model_key), "mirror");
    draw_key_hint(overlay, key_label(model_air_key),
                  placer.clears_air() ? "its air clears the world" : "its air is left out");
    draw_key_hint(overlay, "Esc", "cancel");
}

void draw_key_hint(const Overlay& overlay, const std::string& keys, const std::string& effect) {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 4 * overlay.scale());
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(colours::accent), "%s", keys.c_str());
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), 52 * overlay.scale()));
    ImGui::TextUnformatted(effect.c_str());
}

}  // namespace fieldstone::game
