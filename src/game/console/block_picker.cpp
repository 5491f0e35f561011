#include "game/console/block_picker.h"

#include <cmath>

#include <GLFW/glfw3.h>
#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "game/input/keys.h"
#include "game/ui/widgets.h"
#include "render/frame_uniforms.h"
#include "sandbox/block_search.h"
#include "texture/block_colours.h"

namespace fieldstone::game {
namespace {

// These lengths are before the interface's scaling.
constexpr glm::vec2 largest_size{900, 660};
constexpr float smallest_cell = 42;
constexpr float gap = 4;

/// The cube and the engine's shapes take two rows.
constexpr int shape_columns = 18;

/// A square button with a block's icon, and its name as a tooltip.
bool block_button(Overlay& overlay, Block block, float side, bool is_marked) {
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    const bool is_clicked = ImGui::Button("", {side, side});
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (ImGui::IsItemVisible()) {  // a search can find hundreds, and an icon is drawn when it is first asked for
        canvas.AddImage(overlay.icon(block), to_imgui(corner + 0.1f * side), to_imgui(corner + 0.9f * side));
    }
    if (is_marked) {
        canvas.AddRect(to_imgui(corner + 1.0f), to_imgui(corner + side - 1.0f), colours::accent,
                       ImGui::GetStyle().FrameRounding, 0, 2 * overlay.scale());
    }
    if (ImGui::IsItemHovered()) {
        draw_tooltip(sandbox::short_name(block));
    }
    return is_clicked;
}

}  // namespace

void BlockPicker::reset() {
    search_.set_text("");
    found_ = sandbox::find_blocks("");
    show_colour_of(hotbar_.held());
}

void BlockPicker::show_colour_of(Block block) {
    if (const Block material = block.material(); material.kind() == Block::Kind::coloured) {
        colour_ = render::unpack_colour(material.index());
    }
}

bool BlockPicker::handle(const Event& event) {
    if (event.is_key_press() && is_enter_key(event.code)) {
        if (is_searching() && !found_.empty()) {
            hotbar_.hold(found_.front());
        }
        return !found_.empty();
    }
    search_.handle(event);
    found_ = sandbox::find_blocks(search_.text());
    show_colour_of(found_.empty() ? blocks::air : found_.front());
    return false;
}

void BlockPicker::draw(Overlay& overlay) {
    const float scale = overlay.scale();
    const ImGuiStyle& style = ImGui::GetStyle();
    ImGui::SetNextWindowPos(to_imgui(screen_size() / 2.0f), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize(to_imgui(glm::min(largest_size * scale, screen_size() - 16.0f)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin("Blocks", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();

    const float chooser_width = std::floor(ImGui::GetContentRegionAvail().x * 0.24f);
    const float blocks_width = ImGui::GetContentRegionAvail().x - chooser_width - style.WindowPadding.x;
    draw_text("Blocks", colours::text, overlay.fonts().heading);
    ImGui::SameLine(0, style.WindowPadding.x);
    draw_line(search_, "", "Type to search, such as marble stairs or #3a7bd5");

    const float slot = std::floor(std::min(smallest_cell * scale, blocks_width / sandbox::hotbar_size - gap * scale));
    const float width = ImGui::GetContentRegionAvail().x;
    const float shape_step = std::floor((width - style.ScrollbarSize) / shape_columns);
    const float height = ImGui::GetContentRegionAvail().y - 2 * shape_step - slot - 5 * style.ItemSpacing.y;
    draw_blocks(overlay, {blocks_width, height});
    ImGui::SameLine(0, style.WindowPadding.x);
    draw_colour_chooser(overlay, {chooser_width, height});
    ImGui::Separator();
    draw_shapes(overlay, {width, 2 * shape_step}, shape_step - std::floor(gap * scale));
    ImGui::Separator();
    draw_slots(overlay, slot);
    ImGui::SameLine(blocks_width + 2 * style.WindowPadding.x);
    draw_text("1 to 9 pick a slot.\nEsc closes.", colours::quiet);
    ImGui::End();
}

void BlockPicker::draw_blocks(Overlay& overlay, glm::vec2 size) {
    const float spacing = std::floor(gap * overlay.scale());
    const float room = size.x - ImGui::GetStyle().ScrollbarSize + spacing;
    const int columns = std::max(1, static_cast<int>(room / (smallest_cell * overlay.scale() + spacing / 2)));
    const float side = std::floor(room / static_cast<float>(columns) - spacing);
    ImGui::BeginChild("found", to_imgui(size));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {spacing, spacing});
    for (int i = 0; i < std::ssize(found_); ++i) {
        if (i % columns > 0) {
            ImGui::SameLine();
        }
        ImGui::PushID(i);
        const bool is_held = found_[i] == hotbar_.held() || found_[i] == hotbar_.held().material();
        if (block_button(overlay, found_[i], side, is_searching() ? i == 0 : is_held)) {
            hotbar_.hold(found_[i]);
        }
        overlay.log_place(sandbox::short_name(found_[i]));
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    if (found_.empty()) {
        draw_text(search_.text().starts_with('#') ? "A colour has six hexadecimal digits." : "No block has that name.",
                  colours::quiet);
    }
    ImGui::EndChild();
}

void BlockPicker::draw_colour_chooser(Overlay& overlay, glm::vec2 size) {
    ImGui::BeginChild("colour", to_imgui(size), {}, ImGuiWindowFlags_NoScrollbar);
    draw_text("Any colour", colours::quiet);
    ImGui::SetNextItemWidth(size.x);
    ImGui::ColorPicker3("##chooser", glm::value_ptr(colour_),
                        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview |
                            ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoLabel);
    bool is_chosen = ImGui::IsItemDeactivated();
    overlay.log_place("colour");

    const Block block = Block::coloured(texture::rgb_of(glm::round(colour_ * 255.0f)));
    is_chosen |= ImGui::ColorButton("##swatch", {colour_.r, colour_.g, colour_.b, 1}, ImGuiColorEditFlags_NoTooltip,
                                    {size.x, 1.5f * ImGui::GetFrameHeight()});
    draw_text(block.name(), colours::text, overlay.fonts().code);
    if (is_chosen) {
        hotbar_.hold(block);
    }
    ImGui::EndChild();
}

void BlockPicker::draw_shapes(Overlay& overlay, glm::vec2 size, float side) {
    const float spacing = std::floor(gap * overlay.scale());
    const std::vector<Block> shapes = sandbox::shapes_for(hotbar_.held());
    ImGui::BeginChild("shapes", to_imgui(size));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {spacing, spacing});
    for (int i = 0; i < std::ssize(shapes); ++i) {
        if (i % shape_columns > 0) {
            ImGui::SameLine();
        }
        ImGui::PushID(i);
        if (block_button(overlay, shapes[i], side, shapes[i] == hotbar_.held())) {
            hotbar_.hold(shapes[i]);
        }
        overlay.log_place("shape " + std::string(i == 0 ? "cube" : shapes[i].shape()));
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void BlockPicker::draw_slots(Overlay& overlay, float side) {
    for (int slot = 0; slot < sandbox::hotbar_size; ++slot) {
        if (slot > 0) {
            ImGui::SameLine(0, gap * overlay.scale());
        }
        const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
        ImGui::PushID(slot);
        if (block_button(overlay, hotbar_.blocks[slot], side, slot == hotbar_.selected)) {
            hotbar_.selected = slot;
        }
        ImGui::PopID();
        ImGui::GetWindowDrawList()->AddText(to_imgui(corner + glm::vec2(4, 1) * overlay.scale()), colours::text,
                                            std::to_string(slot + 1).c_str());
    }
}

}  // namespace fieldstone::game
