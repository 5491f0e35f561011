#include "sandbox/tools/tool_options.h"

#include <fmt/format.h>

#include "base/text.h"
#include "sandbox/block_search.h"

namespace fieldstone::sandbox {
namespace {

using OptionId = ToolOption::Id;
using OptionType = ToolOption::Type;

enum class PatternChoice : std::uint8_t { held, mix, gradient, air, typed };
constexpr std::array<std::string_view, 5> pattern_choices{"Held block", "Mix with next slot", "Fade to next slot",
                                                          "Air, to erase", "Typed pattern"};

enum class MaskChoice : std::uint8_t { anywhere, clicked, empty, filled, surface };
constexpr std::array<std::string_view, 5> mask_choices{"Anywhere", "The clicked block", "Empty cells", "Filled cells",
                                                       "The surface"};

constexpr std::array<std::string_view, 11> growth_choices{
    "Forest", "Oak", "Birch", "Pine", "Cherry", "Acacia", "Palm", "Clipboard", "Flowers", "Grass", "Held block"};
constexpr std::array<std::string_view, 3> angle_choices{"90° clockwise", "180°", "90° anticlockwise"};
constexpr std::array<std::string_view, 3> axis_choices{"East and west", "Up and down", "North and south"};

ToolOption usual_option(OptionId id, bool is_for_ground) {
    const auto choice = [&](std::string_view label, std::span<const std::string_view> choices) {
        return ToolOption{id, OptionType::choice, label, 0, 0, static_cast<int>(choices.size()) - 1, choices};
    };
    const auto text = [&](std::string_view label, std::string_view example) {
        return ToolOption{.id = id, .type = OptionType::text, .label = label, .example = example};
    };
    switch (id) {
        case OptionId::growth: return choice("What", growth_choices);
        case OptionId::pattern: return choice("With", pattern_choices);
        case OptionId::share: return {id, OptionType::number, "Held, %", 70, 1, 99};
        case OptionId::typed_pattern: return text("Pattern", "70%marble,30%slate");
        case OptionId::shape: return text("Shape", "|x| + |y| + |z| <= size");
        case OptionId::mask: return choice("Only", std::span(mask_choices).first(is_for_ground ? 2 : 5));
        case OptionId::where: return text("Where", "a formula, as y < 40");
        case OptionId::hollow: return {id, OptionType::toggle, "Hollow"};
        case OptionId::sunk: return {id, OptionType::toggle, "Start in the surface"};
        case OptionId::floating: return {id, OptionType::toggle, "Float in the air"};
        case OptionId::with_air: return {id, OptionType::toggle, "Its air clears the world"};
        case OptionId::angle: return choice("By", angle_choices);
        default: return choice("Swap", axis_choices);
    }
}

constexpr std::string_view empty_blocks = "air,water,tall_grass,dry_grass,fern,poppy,dandelion,cornflower,daisy";

}  // namespace

/// A pattern and a mask each bring the options that belong to them. Only tools that fill a volume can start in the
/// surface or have a shape, and the masks of the others test the ground.
ToolOptions::ToolOptions(std::vector<ToolOption> numbers, std::initializer_list<Id> others)
    : options_(std::move(numbers)) {
    const bool is_for_ground = std::ranges::count(others, Id::sunk) + std::ranges::count(others, Id::shape) == 0;
    const auto add = [&](Id id) { options_.push_back(usual_option(id, is_for_ground)); };
    for (const Id id : others) {
        add(id);
        if (id == Id::pattern) {
            add(Id::share);
            add(Id::typed_pattern);
        } else if (id == Id::mask) {
            add(Id::where);
        }
    }
}

std::vector<ToolOption> ToolOptions::shown() const {
    std::vector<ToolOption> shown;
    std::ranges::copy_if(options_, std::back_inserter(shown), [&](const ToolOption& it) { return is_shown(it.id); });
    return shown;
}

bool ToolOptions::is_shown(Id id) const {
    const auto pattern = static_cast<PatternChoice>(value(Id::pattern));
    return (id != Id::share || pattern == PatternChoice::mix) && (id != Id::sunk || pattern != PatternChoice::air) &&
           (id != Id::typed_pattern || pattern == PatternChoice::typed);
}

const ToolOption* ToolOptions::find(Id id) const {
    const auto found = std::ranges::find(options_, id, &ToolOption::id);
    return found == options_.end() ? nullptr : &*found;
}

int ToolOptions::value(Id id) const {
    return has(id) ? find(id)->value : 0;
}

std::string ToolOptions::text(Id id) const {
    return has(id) ? std::string(trimmed(find(id)->text)) : "";
}

void ToolOptions::set(Id id, int value) {
    if (const auto found = std::ranges::find(options_, id, &ToolOption::id); found != options_.end()) {
        found->value = std::clamp(value, found->least, found->most);
    }
}

void ToolOptions::set_text(Id id, std::string text) {
    if (const auto found = std::ranges::find(options_, id, &ToolOption::id); found != options_.end()) {
        found->text = std::move(text);
    }
}

bool ToolOptions::erases() const {
    return static_cast<PatternChoice>(value(Id::pattern)) == PatternChoice::air;
}

std::string ToolOptions::pattern_words(const Hotbar& hotbar) const {
    std::string held = short_name(hotbar.held());
    const std::string next = short_name(hotbar.blocks.at((hotbar.selected + 1) % hotbar_size));
    switch (static_cast<PatternChoice>(value(Id::pattern))) {
        case PatternChoice::mix: return fmt::format("{}%{},{}", value(Id::share), held, next);
        case PatternChoice::gradient: return fmt::format("gradient:{},{}", held, next);
        case PatternChoice::air: return "air";
        case PatternChoice::typed: return text(Id::typed_pattern).empty() ? held : text(Id::typed_pattern);
        default: return held;
    }
}

std::string ToolOptions::growth_words(const Hotbar& hotbar) const {
    const std::string_view choice = growth_choices.at(value(Id::growth));
    if (choice == "Flowers" || choice == "Grass") {
        return choice == "Grass" ? "85%tall_grass,fern" : "poppy,dandelion,cornflower,daisy";
    }
    return choice == growth_choices.back() ? short_name(hotbar.held()) : lower_case(choice);
}

std::string ToolOptions::mask_words(Block clicked) const {
    std::string words;
    switch (static_cast<MaskChoice>(value(Id::mask))) {
        case MaskChoice::clicked: words = " only " + short_name(clicked); break;
        case MaskChoice::empty: words = fmt::format(" only {}", empty_blocks); break;
        case MaskChoice::filled: words = fmt::format(" except {}", empty_blocks); break;
        case MaskChoice::surface: words = " on-surface"; break;
        default: break;
    }
    words += text(Id::shape).empty() ? "" : " shape " + text(Id::shape);
    return words + (text(Id::where).empty() ? "" : " where " + text(Id::where));
}

}  // namespace fieldstone::sandbox
