#include "voxel/lamp_summary.h"

#include <deque>
#include <map>
#include <tuple>
#include <unordered_map>

#include <glm/common.hpp>

#include "voxel/edit_source.h"
#include "voxel/light_colours.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone {
namespace {

constexpr int longest_drop = 15;
constexpr int most_headroom = 1023;

/// Light that is dimmer than this is not followed out of a house.
constexpr int dimmest_followed = 5;

/// From the level after this, columns are too wide to have rooms, so roofed lamps are left out.
constexpr int last_level_with_rooms = 2;

bool stops_light(Block block) {
    return (block.is_shaped() ? shapes::cube_for(block) : block).is_opaque();
}

int brightest_of(glm::ivec3 glow) {
    return std::max({glow.r, glow.g, glow.b});
}

/// The edits of a column of chunks, with x and z counted from its corner.
class EditedColumn {
public:
    explicit EditedColumn(std::span<const EditedChunk> column) {
        roofs_.fill(FarColumns::nothing_overhead);
        for (const EditedChunk& chunk : column) {
            if (chunk.edits) {
                chunks_[chunk.position.y] = chunk.edits.get();
                raise_roofs(*chunk.edits, origin_of(chunk.position).y);
            }
        }
        lowest_roof_ = std::ranges::min(roofs_);
    }

    [[nodiscard]] static bool has(BlockPos cell) { return ((cell.x | cell.z) & -chunk_size) == 0; }

    [[nodiscard]] Block at(BlockPos cell) const {
        const auto found = chunks_.find(chunk_of(cell).y);
        return found != chunks_.end() && has(cell) ? found->second->at(local_of(cell)) : as_generated;
    }

    [[nodiscard]] bool is_roofed(BlockPos cell) const { return roofs_[cell.z * chunk_size + cell.x] > cell.y; }

    /// Whether a cell is too deep under every roof for its light to get out.
    [[nodiscard]] bool is_buried(BlockPos cell) const { return cell.y + longest_drop < lowest_roof_; }

    /// The lamp for some light in a cell. A cube that is level with a floor lights it from one step away.
    [[nodiscard]] FarLamp lamp_at(BlockPos cell, glm::ivec3 glow) const {
        FarLamp lamp{.position = cell, .glow = glow, .is_roofed = is_roofed(cell)};
        while (lamp.drop < longest_drop && !stops_light(at(cell + glm::ivec3(0, -1 - lamp.drop, 0)))) {
            ++lamp.drop;
        }
        if (at(cell).is_opaque() && at(cell + glm::ivec3(cell.x > 0 ? -1 : 1, 0, 0)).is_opaque()) {
            lamp.drop = 1;
        }
        while (!lamp.is_roofed && lamp.headroom < most_headroom &&
               at(cell + glm::ivec3(0, lamp.headroom, 0)) != as_generated) {
            ++lamp.headroom;
        }
        return lamp;
    }

private:
    void raise_roofs(const Chunk& edits, int bottom) {
        ChunkMask stopping{};
        edits.select(stops_light, stopping);
        for (int z = 0; z < chunk_size; ++z) {
            RowMask open = full_row;
            for (int y = chunk_size - 1; y >= 0 && open != 0; --y) {
                for_each_bit(stopping[row_index(y, z)] & open, [&](int x) {
                    roofs_[z * chunk_size + x] = std::max(roofs_[z * chunk_size + x], bottom + y);
                });
                open &= ~stopping[row_index(y, z)];
            }
        }
    }

    std::map<int, const Chunk*> chunks_;
    std::array<int, chunk_area> roofs_{};  ///< the height of the highest block that stops light
    int lowest_roof_ = 0;
};

struct LitCell {
    BlockPos cell;
    glm::ivec3 glow{};
};

/// Adds the highest lamp of one kind in each cube that is `1 << grain` blocks wide: one under a roof, and one not.
void thin_out(const EditedColumn& column, const EditedChunk& chunk, Block kind, int grain,
              std::vector<LitCell>& lamps) {
    const ChunkMask cells = chunk.edits->mask_of(kind);
    const glm::ivec3 glow = lamp_glow(kind);
    const int side = chunk_size >> grain;
    std::vector<bool> is_taken(2 * chunk_area * chunk_size >> 3 * grain);
    for (int row = chunk_area - 1; row >= 0; --row) {
        for_each_bit(cells[row], [&](int x) {
            const int y = row / chunk_size;
            const BlockPos cell{x, origin_of(chunk.position).y + y, row % chunk_size};
            const int cube = ((y >> grain) * side + (cell.z >> grain)) * side + (x >> grain);
            if (const int slot = 2 * cube + (column.is_roofed(cell) ? 1 : 0); !is_taken[slot]) {
                is_taken[slot] = true;
                lamps.push_back({cell, glow});
            }
        });
    }
}

/// Whether light can step from a cell through one of its faces. What is as generated below is most likely the ground.
bool may_step(const EditedColumn& column, BlockPos from, Face face) {
    const BlockPos to = from + normal_of(face);
    const Block block = column.at(to);
    return EditedColumn::has(to) && !stops_light(block) && (face != Face::neg_y || block != as_generated);
}

/// Floods the rooms of roofed lamps, and returns the brightest cell under the open sky in each cube, as in `thin_out`.
std::vector<LitCell> openings_of(const EditedColumn& column, std::deque<LitCell> front, int grain) {
    std::unordered_map<std::int64_t, glm::ivec3> reached;
    std::map<std::tuple<int, int, int>, LitCell> openings;
    for (; !front.empty(); front.pop_front()) {
        const LitCell from = front.front();
        if (!column.is_roofed(from.cell)) {
            LitCell& kept = openings[{from.cell.x >> grain, from.cell.y >> grain, from.cell.z >> grain}];
            kept = brightest_of(from.glow) > brightest_of(kept.glow) ? from : kept;
            continue;
        }
        for (const Face face : all_faces) {
            const BlockPos to = from.cell + normal_of(face);
            const glm::ivec3 glow = glm::max(from.glow - 1 - glass_loss(column.at(to)), 0);
            if (brightest_of(glow) < dimmest_followed || !may_step(column, from.cell, face)) {
                continue;
            }
            glm::ivec3& best =
                reached.try_emplace((std::int64_t{to.y} * chunk_size + to.z) * chunk_size + to.x, 0).first->second;
            if (glm::max(best, glow) != best) {
                best = glm::max(best, glow);
                front.push_back({to, best});
            }
        }
    }
    std::vector<LitCell> found;
    found.reserve(openings.size());
    for (const auto& [cube, opening] : openings) {
        found.push_back(opening);
    }
    return found;
}

}  // namespace

std::vector<FarLamp> summarise_lamps(std::span<const EditedChunk> column, int level) {
    const auto has_lamps = [](const EditedChunk& chunk) {
        return chunk.edits && std::ranges::any_of(chunk.edits->palette(), glows);
    };
    if (std::ranges::none_of(column, has_lamps)) {
        return {};
    }
    const EditedColumn edits(column);
    const int grain = std::clamp(level, 1, 2);
    std::vector<LitCell> placed;
    for (const EditedChunk& chunk : column) {
        for (const Block kind : chunk.edits ? chunk.edits->palette() : std::span<const Block>()) {
            if (glows(kind)) {
                thin_out(edits, chunk, kind, grain, placed);
            }
        }
    }

    std::vector<FarLamp> lamps;
    std::deque<LitCell> indoors;
    for (const LitCell& lit : placed) {
        if (!edits.is_roofed(lit.cell) || level <= last_level_with_rooms) {
            lamps.push_back(edits.lamp_at(lit.cell, lit.glow));
        }
        if (edits.is_roofed(lit.cell) && !edits.is_buried(lit.cell)) {
            indoors.push_back(lit);
        }
    }
    for (const LitCell& opening : openings_of(edits, std::move(indoors), grain)) {
        lamps.push_back(edits.lamp_at(opening.cell, opening.glow));
    }
    return lamps;
}

}  // namespace fieldstone
