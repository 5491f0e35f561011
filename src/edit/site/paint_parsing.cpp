#include "edit/site/paint_parsing.h"

#include <cmath>

#include <fmt/format.h>

#include "base/coordinates.h"
#include "base/text.h"
#include "commands/parsing.h"
#include "voxel/block_types.h"

namespace fieldstone::edit {
namespace {

constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};

std::vector<std::string> mask_words() {
    return {"on-surface", "above-surface", "only", "except", "where"};
}

/// Cuts a list of blocks at the commas that are outside their brackets.
std::vector<std::string_view> listed_blocks(std::string_view list) {
    std::vector<std::string_view> items;
    for (std::size_t start = 0; start <= list.size();) {
        std::size_t end = list.find_first_of(",[", start);
        if (end != std::string_view::npos && list[end] == '[') {
            end = list.find(',', list.find(']', end));
        }
        end = std::min(end, list.size());
        if (items.emplace_back(trimmed(list.substr(start, end - start))).empty()) {
            throw Error(fmt::format("a block is missing beside a comma in {}", in_quotes(list)));
        }
        if (items.size() > Pattern::most_parts) {
            throw Error("a list may have at most " + counted(Pattern::most_parts, "block"));
        }
        start = end + 1;
    }
    return items;
}

Pattern::Part part_of(std::string_view name, double weight) {
    const bool keeps = lower_case(name) == "keep";
    return {keeps ? blocks::air : commands::parse_block(name), weight, keeps};
}

/// A part without a percentage gets a weight of 0 here.
Pattern::Part parse_part(std::string_view text) {
    const std::size_t sign = text.find('%');
    if (sign == std::string_view::npos) {
        return part_of(text, 0);
    }
    const std::optional<double> share = parse_number(trimmed(text.substr(0, sign)));
    if (!share || *share < Pattern::least_weight || *share > Pattern::most_weight) {
        throw Error(fmt::format("{} needs a share above 0 before its %, as in 70%marble", in_quotes(text)));
    }
    if (sign + 1 == text.size()) {
        throw Error(fmt::format("{} needs its block straight after the %, as in 70%marble", in_quotes(text)));
    }
    return part_of(trimmed(text.substr(sign + 1)), *share);
}

/// The parts without a percentage share what the others leave of 100. Thirds that are rounded down leave nothing.
void share_the_rest(Pattern& pattern, std::string_view text) {
    const auto bare = static_cast<double>(std::ranges::count(pattern.parts, 0.0, &Pattern::Part::weight));
    double rest = 100;
    std::ranges::for_each(pattern.parts, [&](const Pattern::Part& part) { rest -= part.weight; });
    if (bare == 0 && rest > 0 && pattern.parts.size() == 1) {
        pattern.parts.push_back(part_of("keep", std::max(rest, Pattern::least_weight)));
    } else if (bare == 0 && rest > 4) {
        throw Error(
            fmt::format("the percentages in {} add up to {:g}; add ',keep' to leave the other cells as they are, "
                        "or a block for them",
                        in_quotes(text), 100 - rest));
    }
    if (std::ranges::all_of(pattern.parts, &Pattern::Part::keeps)) {
        throw Error("a block is missing beside 'keep'");
    }
    if (bare > 0 && rest / bare < Pattern::least_weight) {
        throw Error(fmt::format("the percentages in {} leave nothing for the blocks that have none", in_quotes(text)));
    }
    for (Pattern::Part& part : pattern.parts) {
        part.weight = part.weight > 0 ? part.weight : rest / bare;
    }
}

/// A gradient of plain colours with no percentages gets the colours in between.
void blend_colours(Pattern& pattern) {
    const auto is_bare_colour = [](const Pattern::Part& part) {
        return part.block.kind() == Block::Kind::coloured && part.weight == 0;
    };
    if (pattern.parts.size() < 2 || !std::ranges::all_of(pattern.parts, is_bare_colour)) {
        return;
    }
    const auto steps = static_cast<std::uint32_t>(std::max<std::size_t>(64 / (pattern.parts.size() - 1), 1));
    std::vector<Pattern::Part> blended{pattern.parts.front()};
    for (std::size_t next = 1; next < pattern.parts.size(); ++next) {
        for (std::uint32_t step = 1; step <= steps; ++step) {
            std::uint32_t colour = 0;
            for (const int shift : {0, 8, 16}) {
                const std::uint32_t from = pattern.parts[next - 1].block.index() >> shift & 255U;
                const std::uint32_t to = pattern.parts[next].block.index() >> shift & 255U;
                colour |= (from * (steps - step) + to * step + steps / 2) / steps << shift;
            }
            blended.push_back({Block::coloured(colour), 0});
        }
    }
    pattern.parts = std::move(blended);
}

void add_filters(CommandArguments& words, std::vector<BlockFilter>& filters) {
    std::ranges::move(parse_filters(words), std::back_inserter(filters));
    if (filters.size() > Pattern::most_parts) {
        throw Error("a list may have at most " + counted(Pattern::most_parts, "block"));
    }
}

}  // namespace

Pattern parse_pattern(CommandArguments& words) {
    const std::string_view text = words.word("a block");
    std::string_view list = text;
    Pattern pattern{{}};
    if (const std::string head = lower_case(trimmed(text.substr(0, text.find(':'))));
        head == "gradient" || head.starts_with("gradient-")) {
        if (text.find(':') == std::string_view::npos) {
            throw Error("a gradient needs a colon and its blocks, as in gradient:marble,slate");
        }
        pattern.gradient =
            head == "gradient" ? Axis::y : static_cast<Axis>(index_of_name("axis", head.substr(9), axis_names));
        list = text.substr(text.find(':') + 1);
    }
    std::ranges::transform(listed_blocks(list), std::back_inserter(pattern.parts), parse_part);
    if (pattern.gradient) {
        blend_colours(pattern);
    }
    share_the_rest(pattern, text);
    return pattern;
}

std::vector<BlockFilter> parse_filters(CommandArguments& words) {
    std::vector<BlockFilter> filters;
    std::ranges::transform(listed_blocks(words.word("a block")), std::back_inserter(filters),
                           commands::parse_block_filter);
    return filters;
}

bool parse_mask_part(CommandArguments& words, Mask& mask) {
    const std::string word = lower_case(words.peek());
    if (std::ranges::count(mask_words(), word) == 0) {
        return false;
    }
    std::ignore = words.word("a mask");
    if (word == "where") {
        mask.formula = words.rest("a formula");
    } else if (word == "only" || word == "except") {
        add_filters(words, word == "only" ? mask.only : mask.except);
    } else {
        mask.level = word == "on-surface" ? Mask::Level::on_surface : Mask::Level::above_surface;
    }
    return true;
}

Mask parse_mask_and_options(CommandArguments& words, const std::vector<CommandOption>& options) {
    Mask mask;
    while (!words.is_at_end()) {
        const auto option = std::ranges::find(options, lower_case(words.peek()), &CommandOption::name);
        if (option != options.end()) {
            std::ignore = words.word("an option");
            option->take();
        } else if (!parse_mask_part(words, mask)) {
            std::vector<std::string> known = mask_words();
            std::ranges::transform(options, std::back_inserter(known), &CommandOption::name);
            throw Error(fmt::format("{} is one word too many{}", in_quotes(words.peek()),
                                    did_you_mean(lower_case(words.peek()), known)));
        }
    }
    return mask;
}

Paint parse_paint(CommandArguments& words, const std::vector<CommandOption>& options) {
    Pattern pattern = parse_pattern(words);
    return {std::move(pattern), parse_mask_and_options(words, options)};
}

int parse_count(CommandArguments& words, std::string_view what, int least, int most) {
    const std::string_view text = words.word(what);
    const std::optional<std::int64_t> count = parse_whole_number(text);
    if (!count || *count < least || *count > most) {
        throw Error(fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most, in_quotes(text)));
    }
    return static_cast<int>(*count);
}

Axis parse_axis(CommandArguments& words) {
    return static_cast<Axis>(index_of_name("axis", words.word("an axis"), axis_names));
}

Face parse_direction(CommandArguments& words) {
    constexpr std::array<std::string_view, 15> names{"west", "east", "down", "up", "north", "south", "-x", "x",
                                                     "-y",   "y",    "-z",   "z",  "+x",    "+y",    "+z"};
    const auto index = static_cast<int>(index_of_name("direction", words.word("a direction"), names));
    return index < 12 ? static_cast<Face>(index % 6) : face_on(index - 12, /*positive=*/true);
}

std::vector<std::string> paint_completions() {
    std::vector<std::string> names = mask_words();
    for (const BlockType& type : block_types()) {
        names.emplace_back(type.name);
    }
    return names;
}

}  // namespace fieldstone::edit
