#include "sandbox/tools/toolbox.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "base/logging.h"
#include "base/text.h"

namespace fieldstone::sandbox {
namespace {

/// The hand reaches through all the chunks that can be loaded.
constexpr double pointing_reach = 2 * WorldOptions::longest_full_view;

constexpr double double_click_seconds = 0.45;

}  // namespace

Toolbox::Toolbox(Site& site, const World& world, Gameplay& gameplay, Builder& builder)
    : site_(site), world_(world), gameplay_(gameplay), builder_(builder) {
    std::ranges::transform(all_tools(), std::back_inserter(options_), &ToolInfo::options);
    for (std::size_t tool = all_tools().size(); tool-- > 0;) {
        last_in_group_.at(static_cast<std::size_t>(all_tools()[tool].group)) = tool;
    }
    choose_group(ToolGroup::shapes);
    builder_.placer().set_far_aim([this](const Ray& ray) {
        const std::optional<RayHit> hit = aim_.cast(ray, ToolInfo::Aims::at_blocks, {});
        return hit ? std::optional(hit->position) : std::nullopt;
    });
}

void Toolbox::set_open(bool is_open) {
    is_open_ = is_open;
    gameplay_.set_reach(is_open ? pointing_reach : Gameplay::usual_reach);
    start_tool();
}

void Toolbox::choose(std::size_t tool) {
    if (tool >= all_tools().size()) {
        throw Error("there is no such tool");
    }
    chosen_ = last_in_group_.at(static_cast<std::size_t>(all_tools()[tool].group)) = tool;
    start_tool();
    log(LogLevel::debug, "tool {}", info().label);
}

void Toolbox::choose_group(ToolGroup group) {
    std::size_t tool = last_in_group_.at(static_cast<std::size_t>(group));
    if (tool == chosen_) {
        do {
            tool = (tool + 1) % all_tools().size();
        } while (all_tools()[tool].group != group);
    }
    choose(tool);
}

bool Toolbox::cancel() {
    const bool was_busy = tool_->is_busy();
    if (was_busy) {
        start_tool();
    }
    return was_busy;
}

void Toolbox::start_tool() {
    if (tool_) {
        retired_.push_back(std::move(tool_));
    }
    tool_ = info().make({info(), options(), gameplay_.hotbar(), builder_.selection(), site_, world_,
                         [this] { return gameplay_.eye(); }, std::bind_front(&Toolbox::commit, this)});
}

Actions Toolbox::for_gameplay(Actions actions) const {
    if (!is_open_) {
        return actions;
    }
    if (has_hand() && deaf_seconds_ == 0) {
        for (Action& action : actions.events) {
            action.kind = action.kind == Action::Kind::press_tool ? Action::Kind::break_block : action.kind;
        }
    } else {
        std::erase_if(actions.events, [](const Action& it) { return it.kind == Action::Kind::place_block; });
    }
    return actions;
}

Actions Toolbox::without_own_undo(Actions actions) {
    const auto is_undo = [](const Action& action) { return action.kind == Action::Kind::undo; };
    if (is_busy()) {
        if (std::erase_if(actions.events, is_undo) > 0 && !tool_->take_back()) {
            start_tool();
        }
    } else if (moved_selection_ && std::ranges::any_of(actions.events, is_undo)) {
        if (const auto [from, to] = *std::exchange(moved_selection_, std::nullopt); builder_.selection().box() == to) {
            builder_.selection() = {from.min, from.max};
        }
    }
    return actions;
}

void Toolbox::update(const Actions& actions, double seconds) {
    std::erase_if(retired_, [](const std::unique_ptr<Tool>& tool) { return tool->wind_down(); });
    const bool is_placing = builder_.placer().box().has_value();
    const bool has_placed = std::exchange(was_placing_, is_placing) && !is_placing;
    deaf_seconds_ = has_placed ? double_click_seconds : std::max(deaf_seconds_ - std::min(seconds, 0.1), 0.0);
    const bool is_in_use = is_open_ && !is_placing && deaf_seconds_ == 0;
    if (!is_in_use) {
        cancel();
    }
    for (const Action& action : actions.events) {
        obey_with_selection(action.kind);
        if (is_in_use) {
            obey(action);
        }
    }
    if (is_in_use) {
        point(actions.is_pointer_on_panel ? std::nullopt : actions.pointer, seconds);
    }
    display_ = is_in_use ? tool_->display() : ToolDisplay();
    preview_.update(display_.preview);
}

void Toolbox::obey(const Action& action) {
    using enum Action::Kind;
    if (action.kind == press_tool || action.kind == release_tool) {
        point(action.aim, 0);
    }
    switch (action.kind) {
        case choose_tool_group: return choose_group(static_cast<ToolGroup>(action.amount));
        case press_tool: return tool_->press();
        case release_tool: return tool_->release();
        case finish_tool: return tool_->finish();
        case place_block:
        case cancel_tool: return static_cast<void>(cancel());
        case resize_tool: return turn_wheel(ToolOption::Id::size, action.amount);
        case strengthen_tool: return turn_wheel(ToolOption::Id::strength, action.amount);
        default: return;
    }
}

/// A cut erases only what it has copied.
void Toolbox::obey_with_selection(Action::Kind action) {
    using enum Action::Kind;
    if (action != copy_selection && action != cut_selection && action != erase_selection && action != fill_selection) {
        return;
    }
    const std::optional<Box> box = builder_.selection().box();
    if (!box) {
        return builder_.transcript().add(Transcript::Kind::failure, "nothing is selected");
    }
    const std::string pattern = action == fill_selection ? options().pattern_words(gameplay_.hotbar()) : "air";
    const auto fill = [this, line = fmt::format("fill {} {}", to_text(*box), pattern)] { commit(line, std::nullopt); };
    if (action == erase_selection || action == fill_selection) {
        return fill();
    }
    builder_.submit("copy " + to_text(*box), action == cut_selection ? std::function<void()>(fill) : nullptr);
}

/// Large values move in larger steps. A tool with nothing to set leaves the wheel to the hotbar.
void Toolbox::turn_wheel(ToolOption::Id option, int notches) {
    if (tool_->turn_wheel(notches)) {
        return;
    }
    if (options().has(option)) {
        const int value = options().value(option);
        options().set(option, value + notches * (1 + value / 16));
    } else {
        gameplay_.hotbar().selected = floor_modulo(gameplay_.hotbar().selected - notches, hotbar_size);
    }
}

void Toolbox::point(const std::optional<glm::dvec3>& direction, double seconds) {
    std::optional<Pointing> pointing;
    if (direction && !has_hand()) {
        const Ray ray{gameplay_.eye(), glm::normalize(*direction)};
        pointing = {ray, aim_.cast(ray, info().aims, preview_.shown())};
    }
    tool_->point(pointing, seconds);
}

void Toolbox::commit(const std::string& command, std::optional<Box> selection) {
    log(LogLevel::debug, "stroke: {}", shortened(command, 400));
    builder_.submit(command, [this, selection] {
        const std::optional<Box> before = builder_.selection().box();
        moved_selection_ = before && selection ? std::optional(std::pair(*before, *selection)) : std::nullopt;
        if (selection) {
            builder_.selection() = {selection->min, selection->max};
        }
    });
    preview_.hold();
}

std::vector<Ghost> Toolbox::ghosts() const {
    std::vector<Ghost> all = preview_.ghosts();
    all.insert(all.end(), display_.ghosts.begin(), display_.ghosts.end());
    return all;
}

std::string Toolbox::status() const {
    if (!preview_.fault().empty() || display_.preview.command.empty()) {
        return preview_.fault().empty() ? display_.status : preview_.fault();
    }
    return display_.status + (display_.status.empty() ? "" : ", ") + counted(preview_.shown().blocks(), "block");
}

}  // namespace fieldstone::sandbox
