#include "game/hud.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/process.h"

namespace fieldstone::game {
namespace {

constexpr ImU32 white = 0xffffffff;
constexpr ImU32 shadow = 0x96000000;

// Before scaling.
constexpr float slot_size = 52;
constexpr float margin = 10;

ImVec2 to_imgui(glm::vec2 v) {
    return {std::floor(v.x), std::floor(v.y)};
}

glm::vec2 screen_size() {
    return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}

/// Text on a dark plate. `pivot` says which point of the plate is at `position`: (0, 0) is its top left.
void draw_label(const Overlay& overlay, const std::string& text, glm::vec2 position, glm::vec2 pivot) {
    const ImVec2 text_size = ImGui::CalcTextSize(text.c_str());
    const glm::vec2 padding = glm::vec2(8, 4) * overlay.scale();
    const glm::vec2 size = glm::vec2(text_size.x, text_size.y) + 2.0f * padding;
    const glm::vec2 corner = position - pivot * size;
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled(to_imgui(corner), to_imgui(corner + size), shadow, 4 * overlay.scale());
    canvas.AddText(to_imgui(corner + padding), white, text.c_str());
}

double mebibytes(std::size_t bytes) {
    return static_cast<double>(bytes) / (1 << 20);
}

void draw_controls() {
    constexpr auto controls = std::to_array<std::array<const char*, 2>>({
        {"W A S D", "walk"},
        {"Mouse, arrows", "look"},
        {"Space", "jump, or rise"},
        {"Left Ctrl", "sink"},
        {"Left Shift", "sprint"},
        {"F or C", "fly"},
        {"Left click", "break"},
        {"Right click", "place"},
        {"Middle click", "pick"},
        {"1-9, wheel", "choose a block"},
        {"F2", "screenshot"},
        {"F3", "statistics"},
        {"F11", "full screen"},
    });
    for (const auto& [keys, effect] : controls) {
        ImGui::TextDisabled("%-14s", keys);
        ImGui::SameLine();
        ImGui::TextUnformatted(effect);
    }
}

}  // namespace

void draw_crosshair(const Overlay& overlay) {
    for (const auto& [rim, colour] : {std::pair{1.0f, shadow}, {0.0f, white}}) {
        for (const glm::vec2 arm : {glm::vec2(8, 1), glm::vec2(1, 8)}) {
            const glm::vec2 reach = (arm + rim) * overlay.scale();
            ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(screen_size() / 2.0f - reach),
                                                          to_imgui(screen_size() / 2.0f + reach), colour);
        }
    }
}

void draw_hotbar(Overlay& overlay, const Hotbar& hotbar) {
    const float slot = std::floor(std::min(slot_size * overlay.scale(), screen_size().x / hotbar_size));
    const float unit = slot / slot_size;
    const glm::vec2 size(slot * hotbar_size, slot);
    const glm::vec2 corner((screen_size().x - size.x) / 2, screen_size().y - size.y - margin * unit);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled(to_imgui(corner), to_imgui(corner + size), shadow, 6 * unit);
    for (int i = 0; i < hotbar_size; ++i) {
        const glm::vec2 low = corner + glm::vec2(slot * static_cast<float>(i), 0);
        canvas.AddImage(overlay.icon(hotbar.blocks[i]), to_imgui(low + 6 * unit), to_imgui(low + slot - 6 * unit));
        canvas.AddText(to_imgui(low + glm::vec2(4, 1) * unit), white, std::to_string(i + 1).c_str());
        if (i == hotbar.selected) {
            canvas.AddRect(to_imgui(low), to_imgui(low + slot), white, 6 * unit, 0, 2.5f * unit);
        }
    }
}

void draw_notice(const Overlay& overlay, const std::string& text) {
    const float above_hotbar = screen_size().y - (slot_size + 2 * margin) * overlay.scale();
    draw_label(overlay, text, {screen_size().x / 2, above_hotbar}, {0.5f, 1});
}

void draw_statistics(const Overlay& overlay, const Statistics& statistics) {
    const auto& [device, frame_seconds, player, target, world, frame] = statistics;
    std::string text = fmt::format("{:.0f} FPS ({:.1f} ms), {}\n", 1 / frame_seconds, 1000 * frame_seconds, device);
    text += fmt::format("Eye {:.2f}, {:.2f}, {:.2f}   look {:.0f}, {:.0f}{}\n", player.eye().x, player.eye().y,
                        player.eye().z, player.look.yaw, player.look.pitch, player.is_flying ? "   flying" : "");
    text += fmt::format("Chunks {} loaded, {} drawn, {} jobs\n", world.chunks, frame.chunks_drawn, world.jobs);
    text += fmt::format("Quads {} in {} draw calls\n", frame.quads_drawn, frame.draw_calls);
    text += fmt::format("Memory {:.0f} MiB: blocks {:.1f}, meshes {:.1f}", mebibytes(resident_bytes()),
                        mebibytes(world.block_bytes), mebibytes(frame.mesh_bytes));
    if (target) {
        text += fmt::format("\nTarget {} at {}, {}, {}", target->block.name(), target->position.x, target->position.y,
                            target->position.z);
    }
    draw_label(overlay, text, glm::vec2(margin * overlay.scale()), {0, 0});
}

MenuChoice draw_menu(const Overlay& overlay) {
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, to_imgui(screen_size()), 0x50000000);
    ImGui::SetNextWindowPos(to_imgui(screen_size() / 2.0f), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::Begin("Menu", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    const ImVec2 button(250 * overlay.scale(), 34 * overlay.scale());
    MenuChoice choice = ImGui::Button("Resume", button) ? MenuChoice::resume : MenuChoice::none;
    choice = ImGui::Button("Quit", button) ? MenuChoice::quit : choice;
    ImGui::TextDisabled("What you build lasts until you quit.");
    ImGui::Separator();
    draw_controls();
    ImGui::End();
    return choice;
}

}  // namespace fieldstone::game
