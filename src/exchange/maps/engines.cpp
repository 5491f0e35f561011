#include "exchange/maps/engines.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"

namespace fieldstone::exchange {
namespace {

using formats::HeightmapLayout;

/// Unity puts a file's first row in the south, and ours is the north.
std::string unity_settings(const HeightmapLayout& layout) {
    const double width = (layout.size.x - 1) * layout.spacing;
    return fmt::format(
        "Depth 16 bit, Resolution {}, Byte Order Windows, Flip Vertically on, Terrain Size X {:.10g} Y {:.10g} Z "
        "{:.10g}, "
        "Position Y {:.10g}",
        layout.size.x, width, layout.white - layout.black, width, layout.black);
}

/// Unreal counts in centimetres. At a Z scale of 1 its 16 bits span 512 of them, half above and half below its
/// location.
std::string unreal_settings(const HeightmapLayout& layout) {
    constexpr double centimetres = 100;
    return fmt::format("Scale X {0:.10g} Y {0:.10g} Z {1:.10g}, Location Z {2:.12g}", centimetres * layout.spacing,
                       centimetres * (layout.white - layout.black) / 512,
                       centimetres * (layout.black + layout.white) / 2);
}

/// Godot has no terrain of its own. These are the settings of its add-on Terrain3D.
std::string godot_settings(const HeightmapLayout& layout) {
    return fmt::format("R16 Size {} x {}, R16 Range {:.10g} to {:.10g}, Vertex Spacing {:.10g}", layout.size.x,
                       layout.size.y, layout.black, layout.white, layout.spacing);
}

const std::array<TerrainEngine, engine_names.size()>& terrain_engines() {
    static const std::array<TerrainEngine, engine_names.size()> engines{{
        {"Unity", {33, 65, 129, 257, 513, 1025, 2049, 4097}, true, {".raw"}, unity_settings},
        {"Unreal", {127, 253, 505, 1009, 2017, 4033, 8129}, true, {".r16", ".raw", ".png"}, unreal_settings},
        {"Godot's Terrain3D",
         {64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384},
         false,
         {".r16", ".raw"},
         godot_settings},
    }};
    return engines;
}

bool suits(const TerrainEngine& engine, glm::ivec2 size) {
    return std::ranges::binary_search(engine.sides, std::max(size.x, size.y)) &&
           (!engine.is_square || size.x == size.y);
}

}  // namespace

void TerrainEngine::require_shape(glm::dvec2 lengths) const {
    if (std::min(lengths.x, lengths.y) < 2) {
        throw Error(fmt::format("a box for {} must be at least 2 blocks wide and long", name));
    }
    if (is_square && lengths.x != lengths.y) {
        throw Error(fmt::format(
            "a heightmap for {} is square, but the box is {:.0f} x {:.0f} blocks; make it as long in z as in x", name,
            lengths.x, lengths.y));
    }
}

int TerrainEngine::side_for(double pixels) const {
    if (pixels > sides.back()) {
        throw Error(fmt::format("the heightmap is too large for {}: the limit is {} a side", name,
                                counted(sides.back(), "pixel")));
    }
    return *std::ranges::lower_bound(sides, static_cast<int>(pixels));
}

int TerrainEngine::usual_side_for(double pixels) const {
    const int longest = *std::prev(std::ranges::upper_bound(sides, MapOptions::usual_longest_side + 1));
    return side_for(std::min<double>(pixels, longest));
}

MapOptions::Engine engine_named(std::string_view name) {
    return static_cast<MapOptions::Engine>(1 + index_of_name("engine", name, engine_names));
}

const TerrainEngine& terrain_engine(MapOptions::Engine engine) {
    return terrain_engines().at(static_cast<std::size_t>(engine) - 1);
}

std::vector<std::string> import_notes(MapOptions::Engine engine, const std::filesystem::path& file,
                                      const HeightmapLayout& layout) {
    const std::optional<formats::HeightmapEncoding> encoding = formats::heightmap_encoding_for(file);
    std::vector<std::string> notes;
    const auto add_settings = [&](const TerrainEngine& importer) {
        notes.push_back(fmt::format("in {}, enter {}", importer.name, importer.settings(layout)));
    };
    if (engine != MapOptions::Engine::none) {
        const TerrainEngine& importer = terrain_engine(engine);
        if (encoding != formats::HeightmapEncoding::geotiff) {
            add_settings(importer);
        }
        if (std::ranges::count(importer.extensions, lower_case(file.extension().string())) == 0) {
            notes.push_back(fmt::format("to import it into {} without converting it, write a {} file instead",
                                        importer.name, importer.extensions.front()));
        }
    } else if (encoding == formats::HeightmapEncoding::raw) {
        for (const TerrainEngine& importer : terrain_engines()) {
            if (suits(importer, layout.size)) {
                add_settings(importer);
            }
        }
        if (notes.empty()) {
            notes.emplace_back(
                "for a size that Unity, Unreal or Godot wants, and the scale to enter there, choose the engine: with "
                "\"Sized for\" in the Export dialog, or with --engine on the command line");
        }
    }
    return notes;
}

}  // namespace fieldstone::exchange
