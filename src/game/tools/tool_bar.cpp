#include "game/tools/tool_bar.h"

#include <fmt/format.h>

#include "base/text.h"
#include "game/tools/history_list.h"
#include "game/ui/hud.h"
#include "game/ui/widgets.h"

namespace fieldstone::game {
namespace {

// These lengths are before the interface's scaling.
constexpr float tool_gap = 4;

/// Lays buttons out in rows.
class ButtonGrid {
public:
    explicit ButtonGrid(Overlay& overlay, int columns = 3) : overlay_(overlay), columns_(columns) {}

    /// Any `key` is written in the button's corner.
    bool add(std::string_view label, bool is_chosen = false, const std::string& key = "") {
        if (count_++ % columns_ != 0) {
            ImGui::SameLine();
        }
        ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, ImVec2(key.empty() ? 0.5f : 0, 0.5f));
        const bool is_pressed = button(overlay_, std::string(label).c_str(), width_, is_chosen);
        ImGui::PopStyleVar();
        const glm::vec2 padding = to_glm(ImGui::GetStyle().FramePadding);
        if (width_of(label) + width_of(key) + 2 * padding.x < width_) {
            const glm::vec2 corner(ImGui::GetItemRectMax().x - padding.x - width_of(key),
                                   ImGui::GetItemRectMin().y + padding.y);
            ImGui::GetWindowDrawList()->AddText(to_imgui(corner), is_chosen ? colours::ground : colours::accent,
                                                key.c_str());
        } else if (!key.empty() && ImGui::IsItemHovered()) {
            draw_tooltip(key);
        }
        return is_pressed;
    }

private:
    Overlay& overlay_;
    int columns_;
    float gap_ = ImGui::GetStyle().ItemSpacing.x;
    float width_ = (ImGui::GetContentRegionAvail().x + gap_) / static_cast<float>(columns_) - gap_;
    int count_ = 0;
};

void draw_tool_hints(const Overlay& overlay, const Bindings& bindings, sandbox::Toolbox& toolbox) {
    using Id = sandbox::ToolOption::Id;
    std::string wheel;
    for (const sandbox::ToolOption& option : toolbox.options().shown()) {
        if (option.id == Id::size || option.id == Id::strength) {
            wheel += fmt::format(" {} sets the {}.", option.id == Id::size ? "The wheel" : "With Shift it",
                                 lower_case(option.label));
        }
    }
    draw_text(std::string(toolbox.info().hint) + wheel, colours::quiet);
    ImGui::Dummy({0, tool_gap * overlay.scale()});
    draw_key_hint(overlay, "Right drag", "look around");
    draw_key_hint(overlay, bindings.label_of(Control::picker), "choose a block");
    draw_key_hint(overlay, bindings.label_of(Control::tools), "close the tools");
}

}  // namespace

void ToolBar::draw(Overlay& overlay, const Bindings& bindings) {
    sandbox::Toolbox& toolbox = sandbox_.toolbox();
    has_open_choices_ = false;
    begin_side_panel(overlay, "Tools", 0);
    if (const sandbox::Placer& placer = sandbox_.builder().placer(); placer.box()) {
        draw_placing_hints(overlay, *placer.box(), placer);
    } else {
        draw_groups(overlay, bindings);
        ImGui::Separator();
        draw_tools(overlay);
        for (const sandbox::ToolOption& option : toolbox.options().shown()) {
            draw_option(overlay, option);
        }
        draw_buttons(overlay, bindings);
        draw_tool_hints(overlay, bindings, toolbox);
    }
    end_side_panel();

    begin_side_panel(overlay, "Lists", 1);
    draw_lists(overlay);
    end_side_panel();
}

void ToolBar::draw_groups(Overlay& overlay, const Bindings& bindings) {
    sandbox::Toolbox& toolbox = sandbox_.toolbox();
    ButtonGrid grid(overlay);
    for (std::size_t index = 0; index < sandbox::tool_group_labels.size(); ++index) {
        const auto group = static_cast<sandbox::ToolGroup>(index);
        const bool is_chosen = toolbox.info().group == group;
        const Control control = control_of_tool_group(static_cast<int>(index));
        const std::string key = bindings.keys_of(control).empty() ? "" : bindings.label_of(control);
        if (grid.add(sandbox::tool_group_labels.at(index), is_chosen, key) && !is_chosen) {
            toolbox.choose_group(group);
        }
    }
}

void ToolBar::draw_tools(Overlay& overlay) {
    sandbox::Toolbox& toolbox = sandbox_.toolbox();
    ButtonGrid grid(overlay);
    for (std::size_t index = 0; index < sandbox::all_tools().size() && !toolbox.has_hand(); ++index) {
        const sandbox::ToolInfo& tool = sandbox::all_tools()[index];
        if (tool.group == toolbox.info().group && grid.add(tool.label, index == toolbox.chosen())) {
            toolbox.choose(index);
        }
    }
}

int ToolBar::draw_choices(Overlay& overlay, const sandbox::ToolOption& option) {
    int chosen = option.value;
    if (ImGui::BeginCombo("##value", std::string(option.choices[option.value]).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (int i = 0; i <= option.most; ++i) {
            chosen = ImGui::Selectable(std::string(option.choices[i]).c_str(), i == option.value) ? i : chosen;
            overlay.log_place(option.choices[i]);
        }
        has_open_choices_ = !std::exchange(closes_choices_, false);
        if (!has_open_choices_) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndCombo();
    } else {
        overlay.log_place(option.label);
    }
    return chosen;
}

void ToolBar::draw_option(Overlay& overlay, sandbox::ToolOption option) {
    using Type = sandbox::ToolOption::Type;
    const std::string label(option.label);
    ImGui::PushID(label.c_str());
    if (option.type != Type::toggle) {
        begin_row(label, 76 * overlay.scale());
    }
    if (option.type == Type::choice) {
        option.value = draw_choices(overlay, option);
    } else if (option.type == Type::text) {
        text_field(overlay, label.c_str(), option.text, std::string(option.example).c_str());
    } else {
        bool is_on = option.value != 0;
        if (option.type == Type::number) {
            ImGui::SliderInt("##value", &option.value, option.least, option.most);
        } else if (ImGui::Checkbox(label.c_str(), &is_on)) {
            option.value = is_on ? 1 : 0;
        }
        overlay.log_place(label);
    }
    ImGui::PopID();
    sandbox_.toolbox().options().set(option.id, option.value);
    sandbox_.toolbox().options().set_text(option.id, option.text);
}

void ToolBar::draw_buttons(Overlay& overlay, const Bindings& bindings) {
    using enum sandbox::Action::Kind;
    ButtonGrid grid(overlay, 2);
    const auto offer = [&](std::string_view label, sandbox::Action::Kind action, const std::string& key = "") {
        if (grid.add(label, /*is_chosen=*/false, key)) {
            actions_.push_back({action});
        }
    };
    if (sandbox_.toolbox().info().group == sandbox::ToolGroup::selection) {
        ImGui::Separator();
        offer("Copy", copy_selection, "Ctrl+C");
        offer("Cut", cut_selection, "Ctrl+X");
        offer("Paste", paste, "Ctrl+V");
        offer("Fill", fill_selection);
        offer("Erase", erase_selection, bindings.label_of(Control::erase));
        offer("None", clear_selection, bindings.label_of(Control::clear_selection));
    } else if (sandbox_.toolbox().has_hand()) {
        ImGui::Dummy({0, tool_gap * overlay.scale()});
        draw_key_hint(overlay, bindings.label_of(Control::symmetry),
                      "symmetry " + sandbox_.gameplay().symmetry().text());
    }
}

void ToolBar::draw_lists(Overlay& overlay) {
    constexpr std::array<std::string_view, 3> labels{"History", "Places", "Clipboards"};
    ButtonGrid grid(overlay);
    for (const List list : {List::history, List::places, List::clipboards}) {
        if (grid.add(labels.at(static_cast<std::size_t>(list)), open_list_ == list)) {
            open_list_ = open_list_ == list ? std::nullopt : std::optional(list);
        }
    }
    if (open_list_ == List::history) {
        draw_history_list(overlay, sandbox_);
    } else if (open_list_ == List::places) {
        places_.draw(overlay, sandbox_);
    } else if (open_list_ == List::clipboards) {
        clipboards_.draw(overlay, sandbox_);
    }
}

}  // namespace fieldstone::game
