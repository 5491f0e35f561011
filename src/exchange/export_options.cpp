// Which options suit which format, and each other. The messages name no flag, since they are also for the console, the
// window and programs.

#include <fmt/format.h>

#include "base/system.h"
#include "exchange/export.h"
#include "formats/file_formats.h"

namespace fieldstone::exchange {
namespace {

struct GivenOption {
    bool is_given = false;
    std::string_view refusal;  ///< it follows "it"
};

/// The refusal of the first option that is given; empty if none is.
std::string_view first_refusal(std::initializer_list<GivenOption> options) {
    const auto* const given = std::ranges::find(options, true, &GivenOption::is_given);
    return given == options.end() ? "" : given->refusal;
}

std::string_view refusal_of_mesh_options(const ExportOptions& options) {
    return first_refusal({{options.is_smooth, "cannot be smooth"},
                          {options.detail.has_value(), "takes no detail"},
                          {options.triangles.has_value(), "takes no budget of triangles"}});
}

std::string_view refusal_of_engine_options(const ExportOptions& options) {
    return first_refusal({{options.tile.has_value(), "has no tiles"},
                          {options.levels_of_detail != 0, "has no levels of detail"},
                          {options.with_collision, "has no collision mesh"}});
}

std::string_view refusal_of_print_options(const ExportOptions& options) {
    return first_refusal({{options.millimetres != 1, "takes no scale"},
                          {options.fit.has_value(), "takes no size to fit"},
                          {options.wall.has_value(), "takes no wall"},
                          {options.thinnest_wall != ExportOptions().thinnest_wall, "takes no thinnest wall"},
                          {options.drops_loose_pieces, "cannot drop loose pieces"}});
}

/// `thing` is "a .vox file", for example.
void check_options_for_blocks(std::string_view thing, const ExportOptions& options) {
    for (const std::string_view refusal :
         {refusal_of_mesh_options(options), refusal_of_engine_options(options), refusal_of_print_options(options)}) {
        if (!refusal.empty()) {
            throw Error(fmt::format("{} holds blocks, so it {}", thing, refusal));
        }
    }
}

/// NaN is in no range.
void require_option_within(std::string_view what, std::optional<double> value, double least, double most,
                           std::string_view unit) {
    if (value && !(*value >= least && *value <= most)) {
        throw Error(fmt::format("{} must be from {} to {}{}", what, least, most, unit));
    }
}

void check_options_for_meshes(const ExportOptions& options) {
    require_option_within("the detail", options.detail, 0.0625, 16, " cells along a block");
    if (options.detail && !options.is_smooth && !options.wall) {
        throw Error("only a smooth mesh takes a detail; make the mesh smooth, or leave the detail out");
    }
    if (options.triangles && *options.triangles < 4) {
        throw Error("the budget must be at least 4 triangles");
    }
}

void check_options_for_engines(std::string_view thing, const ExportOptions& options) {
    if (const std::string_view refusal = refusal_of_print_options(options); !refusal.empty()) {
        throw Error(fmt::format("{} is not for printing, so it {}; that needs {}", thing, refusal,
                                formats::printable_extensions()));
    }
    require_option_within("the side of a tile", options.tile, 32, 65'536, " blocks");
    require_option_within("the number of levels of detail", options.levels_of_detail, 0, 4, "");
}

void check_options_for_prints(std::string_view thing, const ExportOptions& options) {
    if (const std::string_view refusal = refusal_of_engine_options(options); !refusal.empty()) {
        throw Error(
            fmt::format("{} is for printing, so it {}; that needs {}", thing, refusal, formats::engine_extensions()));
    }
    require_option_within("the size of a block", options.millimetres, 0.001, 1000, " millimetres");
    require_option_within("the size to fit", options.fit, 0.1, 100'000, " millimetres");
    require_option_within("the wall", options.wall, 0.01, 1000, " millimetres");
    require_option_within("the thinnest wall", options.thinnest_wall, 0, 1000, " millimetres");
    if (options.fit && options.millimetres != 1) {
        throw Error("a size to fit sets the scale, so give either that or a scale, and not both");
    }
    if (options.fit && options.wall && 2 * *options.wall >= *options.fit) {
        throw Error(
            fmt::format("a wall of {} mm is too thick for an object of {} mm; it must be less than half of that",
                        *options.wall, *options.fit));
    }
}

}  // namespace

void check_export(const std::filesystem::path& file, const ExportOptions& options) {
    if (options.is_minecraft_world && is_in_browser) {
        throw Error("a Minecraft world is a folder, which a page cannot write; export it with the desktop program");
    }
    if (options.is_minecraft_world) {
        return check_options_for_blocks("a Minecraft world", options);
    }
    const formats::FileFormat& format = formats::format_to_write(file);
    const std::string thing = fmt::format("a {} file", format.extension);
    if (format.write_blocks != nullptr) {
        return check_options_for_blocks(thing, options);
    }
    format.write_print != nullptr ? check_options_for_prints(thing, options)
                                  : check_options_for_engines(thing, options);
    check_options_for_meshes(options);
}

}  // namespace fieldstone::exchange
