#include "exchange/scene/built_blocks.h"

#include <glm/common.hpp>

#include "exchange/cubes/block_faces.h"
#include "jobs/parallel.h"
#include "terrain/formulas/formula_terrain.h"
#include "terrain/formulas/point_sampler.h"
#include "voxel/chunk_builder.h"
#include "voxel/edit_source.h"

namespace fieldstone::exchange::scene {
namespace {

class EmptiedEdits final : public EditSource {
public:
    explicit EmptiedEdits(std::shared_ptr<const EditSource> edits) : edits_(std::move(edits)) {}

    [[nodiscard]] std::vector<EditedChunk> edits_in(Stack stack) const override {
        std::vector<EditedChunk> chunks = edits_->edits_in(stack);
        for (EditedChunk& chunk : chunks) {
            if (chunk.edits) {
                std::vector<Block> palette(chunk.edits->palette().begin(), chunk.edits->palette().end());
                std::ranges::replace_if(
                    palette, [](Block block) { return block != as_generated; }, blocks::air);
                chunk = {.position = chunk.position, .edits = with_palette(*chunk.edits, palette)};
            }
        }
        return chunks;
    }

    [[nodiscard]] std::vector<ChunkPos> edited_columns(ChunkPos low, ChunkPos high) const override {
        return edits_->edited_columns(low, high);
    }

private:
    std::shared_ptr<const EditSource> edits_;
};

/// The edits of a part of a region, as cubes to be meshed. A cube is known by its lowest block.
class BuiltCubes {
public:
    BuiltCubes(const Region& region, const Box& part) : region_(region) {
        const Stacks stacks(overlap(grown(part, 1), region.box));
        for (std::size_t i = 0; i < stacks.size(); ++i) {
            for (EditedChunk& chunk : region.edits->edits_in(stacks[i])) {
                if (!chunk.edits) {
                    throw Error(chunk.damage);
                }
                chunks_.emplace(chunk.position, std::move(chunk.edits));
            }
        }
    }

    [[nodiscard]] bool may_have_blocks(BlockPos first) const {
        bool is_built = false;
        for_each_edited_chunk({first, first + glm::ivec3(chunk_size - 1)}, [&](const Box&, const Chunk& edits) {
            is_built |= std::ranges::any_of(edits.palette(), &Block::is_solid);
        });
        return is_built;
    }

    /// An opaque block keeps its faces towards the ground, which may cover only a part of them. A face of glass or
    /// foliage would flicker there, so it is left out.
    [[nodiscard]] SectionMesh mesh(BlockPos first, bool is_for_simplifying) const {
        const auto faces_of = is_for_simplifying ? unmerged_faces : visible_faces;
        const auto is_clear = [](const auto& entry) { return entry.first.is_cut_out() || entry.first.is_blended(); };
        PaddedBlocks padded{.origin = glm::ivec3(corner_of(first) - corner_of(region_.box.min))};
        const std::vector<bool> is_edited = fill(padded, first);
        SectionMesh section = faces_of(padded);
        if (std::erase_if(section.patches, is_clear) > 0) {
            add_ground(padded, first, is_edited);
            formats::Patches clear = faces_of(padded).patches;
            std::erase_if(
                clear, [&](const auto& entry) { return !is_clear(entry) || entry.first.kind == Block::Kind::liquid; });
            section.patches.merge(clear);
        }
        section.is_built = true;
        return section;
    }

private:
    [[nodiscard]] Box around(BlockPos first) const {
        return overlap(grown({first, first + glm::ivec3(chunk_size - 1)}, 1), region_.box);
    }

    [[nodiscard]] static int index_of(BlockPos position, BlockPos first) {
        return PaddedBlocks::index_of(corner_of(position) - corner_of(first));
    }

    /// Calls `visit(part, edits)` with the part of a box that is in each edited chunk.
    void for_each_edited_chunk(const Box& box, const std::function<void(const Box&, const Chunk&)>& visit) const {
        Stacks(box).for_each_chunk([&](ChunkPos position) {
            if (const auto found = chunks_.find(position); found != chunks_.end()) {
                visit(overlap(box, box_of(position)), *found->second);
            }
        });
    }

    /// Puts in the solid blocks that were built, and returns which cells are edited at all.
    [[nodiscard]] std::vector<bool> fill(PaddedBlocks& padded, BlockPos first) const {
        std::vector<bool> is_edited(padded.blocks.size());
        for_each_edited_chunk(around(first), [&](const Box& part, const Chunk& edits) {
            for_each_position(part, [&](BlockPos position) {
                const Block block = edits.at(local_of(position));
                is_edited[index_of(position, first)] = block != as_generated;
                padded.blocks[index_of(position, first)] = block.is_solid() ? block : blocks::air;
            });
        });
        return is_edited;
    }

    /// Puts stone in the cells that the recipe fills and no edit has changed.
    void add_ground(PaddedBlocks& padded, BlockPos first, const std::vector<bool>& is_edited) const {
        std::vector<BlockPos> cells;
        for_each_position(around(first), [&](BlockPos position) {
            if (!is_edited[index_of(position, first)]) {
                cells.push_back(position);
            }
        });
        const auto sampler = std::make_unique<terrain::PointSampler>(formulas_of(region_));
        sampler->in_batches(
            cells, [](BlockPos cell) { return cell; },
            [&](std::span<BlockPos> batch) {
                sampler->where(terrain::FormulaTerrain::solid_output, sampler->heights()).for_each([&](int i) {
                    padded.blocks[index_of(batch[i], first)] = blocks::stone;
                });
            });
    }

    const Region& region_;
    std::map<ChunkPos, ChunkRef, ColumnOrder> chunks_;
};

/// The first cube along each axis that starts in a section or after it.
glm::ivec3 first_cube_from(const Surface& ground, glm::ivec3 section, const Box& box) {
    const glm::ivec3 all = (dimensions_of(box) + chunk_size - 1) / chunk_size;
    const glm::ivec3 cube = glm::ceil(ground.section_corner(section) / double{chunk_size});
    return glm::mix(glm::clamp(cube, glm::ivec3(0), all), all, glm::equal(section, ground.sections()));
}

}  // namespace

Region with_edits_emptied(const Region& region) {
    return {region.terrain, region.box, region.edits ? std::make_shared<const EmptiedEdits>(region.edits) : nullptr};
}

void mesh_built_blocks(const Region& region, const Surface& ground, const Batch& batch, bool is_for_simplifying,
                       int threads, const SectionEncoder& encode) {
    const glm::ivec3 first = first_cube_from(ground, batch.first, region.box);
    const glm::ivec3 count = first_cube_from(ground, batch.first + batch.size, region.box) - first;
    const BlockPos corner = region.box.min + chunk_size * first;
    const Box part{corner, corner + (chunk_size * count - 1)};
    if (!region.edits || std::min({count.x, count.y, count.z}) == 0 ||
        !region.edits->has_edits(chunk_of(part.min), chunk_of(part.max))) {
        return;
    }
    const BuiltCubes cubes(region, part);
    std::vector<BlockPos> wanted;
    for_each_position({{}, {count.x - 1, count.y - 1, count.z - 1}}, [&](BlockPos cube) {
        if (const BlockPos start = corner + chunk_size * glm::ivec3(cube.x, cube.y, cube.z);
            cubes.may_have_blocks(start)) {
            wanted.push_back(start);
        }
    });
    jobs::parallel_for_in_order(
        threads, wanted.size(), [] { return 0; },
        [&](int /*worker*/, std::size_t i) { return encode(cubes.mesh(wanted[i], is_for_simplifying)); },
        [](const Commit& commit) { commit(); });
}

}  // namespace fieldstone::exchange::scene
