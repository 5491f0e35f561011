#include "game/tools/history_list.h"

#include <algorithm>

#include <fmt/format.h>

#include "game/ui/widgets.h"
#include "sandbox/labels.h"

namespace fieldstone::game {
namespace {

constexpr std::size_t most_history_rows = 12;

void draw_history_row(Overlay& overlay, sandbox::StepList& list, std::uint64_t number, const std::string& text) {
    const std::string name = fmt::format("step {}", number);
    const float left = ImGui::GetCursorPosX();
    if (ImGui::Selectable(("##" + name).c_str(), number == list.current())) {
        list.go_to(number);
    }
    overlay.log_place(name);
    ImGui::SameLine(left + ImGui::GetStyle().FramePadding.x);
    draw_clipped_text(text, ImGui::GetContentRegionAvail().x, number > list.current() ? colours::faint : colours::text);
}

}  // namespace

void draw_history_list(Overlay& overlay, sandbox::Sandbox& sandbox) {
    sandbox::StepList& list = sandbox.steps();
    const std::vector<HistoryStep>& steps = list.show();
    if (steps.empty()) {
        return draw_text("What you build is listed here, to go back to.", colours::quiet);
    }
    const auto rows = static_cast<float>(std::min(steps.size() + 1, most_history_rows));
    ImGui::BeginChild("steps", {0, rows * ImGui::GetTextLineHeightWithSpacing()});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(steps.size()) + 1);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            if (row == std::ssize(steps)) {
                draw_history_row(overlay, list, steps.front().number - 1,
                                 steps.front().number == 1 ? "Start" : "Earlier steps");
            } else {
                const HistoryStep& step = steps[steps.size() - 1 - row];
                draw_history_row(overlay, list, step.number,
                                 fmt::format("{}  {}", step.number, sandbox::capitalised(step.label)));
            }
        }
    }
    ImGui::EndChild();
}

}  // namespace fieldstone::game
