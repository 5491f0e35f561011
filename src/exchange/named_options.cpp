#include "exchange/named_options.h"

#include <fmt/format.h>

#include "base/lookup.h"
#include "base/text.h"

namespace fieldstone::exchange {
namespace {

constexpr auto named_option_table = std::to_array<NamedOption>({
    {"smooth", "", "Meshes the recipe's true surface instead of its blocks",
     [](ExportOptions& options, double) { options.is_smooth = true; }},
    {"detail", "N", "For --smooth: the cells along a block, from 0.0625 to 16",
     [](ExportOptions& options, double value) { options.detail = value; }, 0.0625, 16},
    {"triangles", "N", "Simplifies a mesh until the whole file has at most so many",
     [](ExportOptions& options, double value) { options.triangles = static_cast<std::uint64_t>(value); }, 4, 4e9, true},
    {"tile", "BLOCKS", "For engines: the side of a tile",
     [](ExportOptions& options, double value) { options.tile = static_cast<int>(value); }, 32, 65'536, true},
    {"lods", "N", "For engines: adds so many coarser levels of detail to each tile, up to 4",
     [](ExportOptions& options, double value) { options.levels_of_detail = static_cast<int>(value); }, 0, 4, true},
    {"collision", "", "For engines: adds a collision mesh to each tile",
     [](ExportOptions& options, double) { options.with_collision = true; }},
    {"scale", "MM", "For prints: the size of a block in millimetres; 1 if not given",
     [](ExportOptions& options, double value) { options.millimetres = value; }, 0.001, 1000},
    {"fit", "MM", "For prints: makes the longest side so long, and stands the object on the bed",
     [](ExportOptions& options, double value) { options.fit = value; }, 0.1, 100'000},
    {"wall", "MM", "For prints: makes a surface a sheet so thick, or hollows a solid; smooth",
     [](ExportOptions& options, double value) { options.wall = value; }, 0.01, 1000},
    {"thinnest", "MM", "For prints: the thinnest wall that the printer can make; 0.8 if not given",
     [](ExportOptions& options, double value) { options.thinnest_wall = value; }, 0, 1000},
    {"drop-loose", "", "For prints: keeps only the largest piece",
     [](ExportOptions& options, double) { options.drops_loose_pieces = true; }},
});

/// "65,536"
std::string with_thousands(double whole) {
    const std::string text = counted(static_cast<std::uint64_t>(whole), "");
    return text.substr(0, text.find(' '));
}

/// A whole number may have commas between its thousands, as the answers of exports have.
std::optional<double> parse_count(std::string_view text) {
    std::string digits(text);
    std::erase(digits, ',');
    const std::optional<double> value = parse_whole_number(digits) ? parse_number(digits) : std::nullopt;
    return value >= 0.0 && (digits == text || with_thousands(*value) == text) ? value : std::nullopt;
}

}  // namespace

void NamedOption::set(ExportOptions& options, std::string_view text, std::string_view label) const {
    if (is_flag()) {
        return store(options, 0);
    }
    const std::optional<double> value = is_whole ? parse_count(text) : parse_number(text);
    if (!value || *value < least || *value > most) {
        throw Error(fmt::format("{} must be a {}number from {} to {}, not {}", label, is_whole ? "whole " : "", least,
                                is_whole ? with_thousands(most) : fmt::format("{}", most), in_quotes(text)));
    }
    store(options, *value);
}

std::span<const NamedOption> named_options() {
    return named_option_table;
}

const NamedOption* find_named_option(std::string_view name) {
    return find_row(named_option_table, name, &NamedOption::name);
}

}  // namespace fieldstone::exchange
