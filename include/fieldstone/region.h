#pragma once

// A box of a world as counts, triangles, a model's file or a map. None of it needs OpenGL.
// Any threads may call these at once. Each throws `Error` for a box that is outside the world, too large for it, or
// whose `min` is above its `max`, and for edits that are damaged. With a server's edits they wait for it, and throw
// once the connection has ended.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fieldstone/image.h"
#include "fieldstone/progress.h"
#include "fieldstone/terrain.h"

namespace fieldstone {

class EditSource;

/// `Region{terrain, box}` is bare terrain. `World::region` and `Site::region` give one with what was built in it.
struct Region {
    Terrain terrain;
    Box box;
    std::shared_ptr<const EditSource> edits;  ///< null for none; the type is not part of the public interface
};

/// Counts the blocks on `threads` threads, or on all the workers for 0.
[[nodiscard]] Census census_of(const Region& region, int threads = 0);

/// Calls `visit` for each block that is not air, a chunk at a time, on the calling thread.
void for_each_block(const Region& region, const std::function<void(BlockPos, Block)>& visit);

/// Copies all the blocks of the box into a span, on `threads` threads or on all for 0. x changes fastest, then z, then
/// y. Throws `Error` as well if the span's size is not the box's volume.
void read_blocks(const Region& region, std::span<Block> blocks, int threads = 0);

struct MeshVertex {
    glm::vec3 position{};  ///< in blocks from the box's lowest corner
    glm::vec3 normal{};
    glm::vec2 uv{};                   ///< with a texture: in repeats, rightwards and downwards
    std::uint32_t colour = 0xffffff;  ///< without one: 0xrrggbb
};

/// The triangles that share a texture.
struct MeshPart {
    std::string name;  ///< of the texture; empty where there is none
    Image texture;     ///< it repeats. Foliage and plants have holes, and glass and water are translucent
    Block::Kind kind = Block::Kind::coloured;
    std::vector<MeshVertex> vertices;
    std::vector<std::uint32_t> indices;  ///< three to a triangle, anticlockwise as seen from outside
};

struct MeshOptions {
    bool is_smooth = false;  ///< the recipe's true surface in plain colours, instead of its blocks
    int threads = 0;         ///< 0 for all the workers; the mesh is the same
    std::uint64_t most_bytes = std::uint64_t{1} << 31;  ///< a lower limit on the arrays than 2 GiB
    double detail = 1;                                  ///< as in `ExportOptions`
};

/// The visible faces, closed at the sides of the box. A box of air has no parts. The limit is 2 GiB of arrays.
[[nodiscard]] std::vector<MeshPart> mesh_of(const Region& region, const MeshOptions& options = {},
                                            Progress* progress = nullptr);

struct ExportOptions {
    bool is_smooth = false;  ///< for meshes: the recipe's true surface instead of its blocks
    double millimetres = 1;  ///< for prints: the size of a block, from 0.001 to 1000
    int threads = 0;         ///< 0 for all the workers

    /// The path is a new or empty folder, which becomes a world for Minecraft's Java Edition.
    bool is_minecraft_world = false;

    /// For a smooth mesh: the cells of its grid along a block, from 1/16 to 16. By default 1, unless a budget of
    /// triangles allows fewer or a thin wall needs more.
    std::optional<double> detail;

    /// For meshes: the most triangles in the whole file, in which an instanced mesh counts once.
    std::optional<std::uint64_t> triangles;

    // These are for .glb and .obj.
    std::optional<int> tile;   ///< the side of a tile in blocks; by default it suits the box
    int levels_of_detail = 0;  ///< the coarser copies of each tile, up to 4
    bool with_collision = false;

    // These are for prints, which are .stl and .3mf. Their lengths are in millimetres.
    std::optional<double> fit;   ///< the object's longest side, instead of `millimetres`; it then stands on the bed
    std::optional<double> wall;  ///< makes a surface a sheet this thick, or hollows a solid; the mesh is smooth
    double thinnest_wall = 0.8;  ///< what the printer can make; the notes tell of thinner walls
    bool drops_loose_pieces = false;  ///< keeps only the largest piece
};

/// The object in a file for a printer, in millimetres and with Z up.
struct PrintedObject {
    glm::dvec3 size{};
    double volume = 0;
    std::uint64_t pieces = 0;
    double thin_share = 0;  ///< the part of its surface, from 0 to 1, that is on walls too thin to print
};

/// What was written, in words for the user.
struct Exported {
    std::string summary;             ///< "1,024 triangles"
    std::vector<std::string> notes;  ///< what had to be approximated or left out

    std::uint64_t triangles = 0;  ///< of a mesh; an instanced mesh counts once
    double error = 0;             ///< how far a budget of triangles has moved the surface, in blocks
    std::optional<PrintedObject> print;
};

/// Writes the format that the extension names: .glb, .obj, .stl, .3mf, .vox, .schem, .litematic or .nbt. If it throws,
/// as it does for a box of air too, it has written nothing.
Exported export_region(const Region& region, const std::filesystem::path& file, const ExportOptions& options = {},
                       Progress* progress = nullptr);

struct MapOptions {
    /// A program whose terrain importer wants heightmaps of certain sizes.
    enum class Engine : std::uint8_t { none, unity, unreal, godot };

    static constexpr int longest_side = 32'768;  ///< in pixels
    static constexpr int usual_longest_side = 4096;
    static constexpr int tallest_box = 65'536;

    /// Blocks to a pixel, at least 0.001. By default 1, or as many as keep the picture within `usual_longest_side`.
    std::optional<double> stride;

    /// Grey with 16 bits, without trees: 0 at the box's bottom face, and 65,535 at its top.
    bool is_heightmap = false;

    int threads = 0;  ///< 0 for all the workers

    // The rest are for heightmaps only.
    bool with_water = false;  ///< the water's surface where there is water, instead of its bed
    bool is_smooth = false;   ///< the recipe's true surface instead of the tops of its blocks
    bool fits_range =
        false;  ///< the 16 bits span the land's heights instead of the box's, also where it leaves the box
    bool with_masks = false;  ///< also writes STEM_mask_NAME.png for water and for each material of the ground

    /// Rounds the size up to one that an engine wants, and puts the values to enter there among the notes.
    Engine engine = Engine::none;
};

/// Writes a PNG of the region from above, with -Z at the top. A heightmap whose name ends in .r16 or .raw is bare
/// 16-bit numbers instead, and one that ends in .tif or .tiff is a GeoTIFF of floats. The notes say if the box clips a
/// heightmap. If it throws, as for a box of air, it has written nothing.
Exported export_map(const Region& region, const std::filesystem::path& file, const MapOptions& options = {},
                    Progress* progress = nullptr);

}  // namespace fieldstone
