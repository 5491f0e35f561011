// Writes a MagicaVoxel file. That program has Z up: our cell (x, y, z) is its (x, -1 - z, y).

#include <fmt/format.h>

#include "base/files/output_file.h"
#include "base/little_endian.h"
#include "base/text.h"
#include "formats/block_source.h"
#include "formats/file_formats.h"
#include "formats/vox/colour_reduction.h"
#include "formats/vox/vox_limits.h"
#include "formats/vox/vox_materials.h"
#include "jobs/parallel.h"
#include "texture/block_colours.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::formats {
namespace {

constexpr int longest_scene_side = 65'535;
constexpr int side_of_editor = 2000;
constexpr std::size_t most_colours = 255;
constexpr std::uint64_t most_voxels = 500'000'000;  // the file's size must fit in 31 bits

std::string int32s(std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values) {
        put_little(bytes, static_cast<std::int32_t>(value));
    }
    return bytes;
}

std::string vox_chunk(std::string_view kind, const std::string& content) {
    return std::string(kind) + int32s({std::ssize(content), 0}) + content;
}

glm::ivec3 vox_size_of(const Box& box) {
    return {box.max.x - box.min.x + 1, box.max.z - box.min.z + 1, box.max.y - box.min.y + 1};
}

/// Where a block is in a model of a box.
glm::ivec3 vox_cell_of(BlockPos block, const Box& box) {
    return {block.x - box.min.x, box.max.z - block.z, block.y - box.min.y};
}

struct VoxPalette {
    std::vector<VoxColour> entries;
    std::map<Block, std::size_t> index_of;  ///< the place in `entries` of each cube
    std::size_t colours = 0;                ///< how many entries it would take to be exact
};

/// Glass, lamps and water always have entries of their own, and the plain colours share the rest.
VoxPalette vox_palette_for(const BlockCounts& counts) {
    VoxPalette palette;
    std::map<std::uint32_t, std::uint64_t> plain;
    for (const auto& [block, count] : counts) {
        const VoxColour colour = vox_colour_of(block);
        if (colour.material != VoxMaterial::plain) {
            palette.index_of[block] = std::ranges::find(palette.entries, colour) - palette.entries.begin();
            palette.entries.resize(std::max(palette.entries.size(), palette.index_of[block] + 1), colour);
        } else if (block != blocks::air) {
            plain[colour.rgb] += count;
        }
    }
    const std::size_t first = palette.entries.size();
    palette.colours = first + plain.size();
    const ReducedColours reduced = plain.empty() ? ReducedColours() : reduce_colours(plain, most_colours - first);
    for (const std::uint32_t rgb : reduced.palette) {
        palette.entries.push_back({VoxMaterial::plain, rgb});
    }
    for (const auto& entry : counts) {
        if (entry.first != blocks::air && !palette.index_of.contains(entry.first)) {
            palette.index_of[entry.first] = first + reduced.index_of.at(texture::colour_of(entry.first));
        }
    }
    return palette;
}

class VoxWriter {
public:
    VoxWriter(const BlockSource& source, const std::filesystem::path& path, const VoxPalette& palette)
        : source_(source), palette_(palette), file_(path) {}

    /// Returns the number of models.
    std::size_t write() {
        const Box& box = source_.box;
        file_.write("VOX " + int32s({150}) + vox_chunk("MAIN", ""));
        const std::uint64_t start = file_.size();
        const glm::ivec3 last = (vox_size_of(box) - 1) / longest_vox_side;
        for_each_position({{}, {last.x, last.z, last.y}}, [&](BlockPos step) {
            const BlockPos corner = box.min + glm::ivec3(corner_of(step)) * longest_vox_side;
            write_model(overlap(box, {corner, corner + glm::ivec3(longest_vox_side - 1)}));
        });
        write_scene();
        write_palette();
        file_.overwrite(start - 4, int32s({static_cast<std::int64_t>(file_.size() - start)}));
        file_.finish();
        return models_.size();
    }

private:
    /// A model that is all air is left out, unless it has one of the two corners that keep the box.
    void write_model(const Box& model) {
        const Stacks stacks(model);
        std::uint64_t start = 0;
        const bool has_corner = model.min == source_.box.min || model.max == source_.box.max;
        jobs::parallel_for_in_order(
            source_.threads, stacks.size(), source_.make_reader,
            [&](const ChunkReader& read, std::size_t i) { return voxels_of(read, stacks[i], model); },
            [&](const std::string& voxels) {
                if (start == 0 && (has_corner || !voxels.empty())) {
                    const glm::ivec3 size = vox_size_of(model);
                    file_.write(vox_chunk("SIZE", int32s({size.x, size.y, size.z})) + vox_chunk("XYZI", int32s({0})));
                    start = file_.size();
                }
                file_.write(voxels);
            });
        if (start != 0) {
            const auto bytes = static_cast<std::int64_t>(file_.size() - start);
            file_.overwrite(start - 12, int32s({bytes + 4, 0, bytes / 4}));
            models_.push_back(model);
        }
    }

    std::string voxels_of(const ChunkReader& read, Stack stack, const Box& model) const {
        std::string voxels;
        read(stack, [&](ChunkPos position, const ChunkRef& blocks) {
            for_each_run_within(model, position, *blocks, [&](BlockPos first, int length, Block block) {
                block = shapes::cube_for(block);
                if (block == blocks::air) {
                    return;
                }
                const auto colour = static_cast<int>(entry_for(palette_.index_of, block)) + 1;
                const glm::ivec3 cell = vox_cell_of(first, model);
                for (int x = cell.x; x < cell.x + length; ++x) {
                    put_little(voxels, static_cast<std::uint32_t>(x | cell.y << 8 | cell.z << 16 | colour << 24));
                }
            });
        });
        return voxels;
    }

    /// A transform over a group, and in that a transform over a shape for each model. The scene stands on the origin.
    void write_scene() {
        const Box& box = source_.box;
        std::string group = int32s({1, 0, std::ssize(models_)});
        std::string nodes;
        for (int i = 0; i < std::ssize(models_); ++i) {
            const Box& model = models_[i];
            const glm::ivec3 middle = vox_cell_of({model.min.x, model.min.y, model.max.z}, box) +
                                      vox_size_of(model) / 2 - vox_size_of(box) / 2 * glm::ivec3(1, 1, 0);
            const std::string shift = fmt::format("{} {} {}", middle.x, middle.y, middle.z);
            group += int32s({2 + 2 * i});
            nodes += vox_chunk("nTRN", fmt::format("{}_t{}{}", int32s({2 + 2 * i, 0, 3 + 2 * i, -1, 0, 1, 1, 2}),
                                                   int32s({std::ssize(shift)}), shift));
            nodes += vox_chunk("nSHP", int32s({3 + 2 * i, 0, 1, i, 0}));
        }
        file_.write(vox_chunk("nTRN", int32s({0, 0, 1, -1, -1, 1, 0})) + vox_chunk("nGRP", group) + nodes);
        file_.write(vox_chunk("LAYR", int32s({0, 0, -1})));
    }

    void write_palette() {
        std::string bytes;
        for (std::size_t index = 0; index <= most_colours; ++index) {
            const glm::ivec3 colour =
                texture::channels_of(index < palette_.entries.size() ? palette_.entries[index].rgb : 0);
            put_little(bytes, static_cast<std::uint32_t>(colour.r | colour.g << 8 | colour.b << 16) | 0xff000000U);
        }
        file_.write(vox_chunk("RGBA", bytes));
        for (int index = 1; const VoxColour& entry : palette_.entries) {
            if (entry.material != VoxMaterial::plain) {
                file_.write(vox_chunk("MATL", int32s({index}) + vox_dictionary_for(entry.material)));
            }
            ++index;
        }
    }

    const BlockSource& source_;
    const VoxPalette& palette_;
    OutputFile file_;
    std::vector<Box> models_;
};

}  // namespace

Exported write_vox(const BlockSource& source, const std::filesystem::path& path) {
    require_sides_within(source.box, longest_scene_side, ".vox file");
    if (volume_of(source.box) > 8.0 * most_voxels) {
        throw Error("the box is too large for a .vox file: the limit is " + counted(8 * most_voxels, "cell"));
    }
    BlockCounts counts;
    std::uint64_t shaped = 0;
    for (const auto& [block, count] : source.count_blocks()) {
        counts[shapes::cube_for(block)] += count;
        shaped += block.is_shaped() ? count : 0;
    }
    if (filled_cells(counts) == 0) {
        throw Error("the box is empty but for thin shapes, which a .vox file cannot hold; export a .glb or a .schem");
    }
    if (filled_cells(counts) > most_voxels) {
        throw Error("the box is too full for a .vox file: the limit is " + counted(most_voxels, "block"));
    }
    std::vector<std::string> named;
    for (const auto& [block, count] : counts) {
        if (block != blocks::air && block_for(vox_colour_of(block)) != block) {
            named.push_back(block.name());
        }
    }
    const VoxPalette palette = vox_palette_for(counts);
    const std::size_t models = VoxWriter(source, path, palette).write();

    Exported exported{fmt::format("{} in {}", counted(filled_cells(counts), "block"), counted(models, "model"))};
    if (!named.empty()) {
        exported.notes.push_back("approximated by plain colours: " + comma_separated(named));
    }
    if (shaped > 0) {
        exported.notes.push_back(
            fmt::format("approximated {} by cubes, or left out those that are thin", counted(shaped, "shaped block")));
    }
    if (palette.colours > most_colours) {
        exported.notes.push_back(
            fmt::format("approximated {} by the format's {}", counted(palette.colours, "colour"), most_colours));
    }
    if (const glm::ivec3 size = vox_size_of(source.box); std::max({size.x, size.y, 2 * size.z}) > side_of_editor) {
        exported.notes.emplace_back("MagicaVoxel itself shows only 2,000 x 2,000 x 1,000 blocks of a scene");
    }
    note_if_too_large_to_import(source.box, 4 * filled_cells(counts), exported);
    return exported;
}

}  // namespace fieldstone::formats
