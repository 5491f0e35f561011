// Each thread writes whole region files. It holds three rows of columns at a time, since the light and the biomes of a
// column depend on the columns around it.

#include "exchange/minecraft/world_export.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/files/draft_folder.h"
#include "base/files/files.h"
#include "base/text.h"
#include "exchange/minecraft/column_light.h"
#include "exchange/minecraft/needed_heights.h"
#include "exchange/minecraft/spawn_choice.h"
#include "formats/minecraft/world_writing/level_writer.h"
#include "formats/minecraft/world_writing/region_writer.h"
#include "jobs/parallel.h"

namespace fieldstone::exchange::minecraft {
namespace {

constexpr int region_size = writing::region_side * writing::section_size;

/// The squares of some size that a box touches, along x and z.
struct Squares {
    Squares(const Box& box, int size)
        : low(floor_divide(box.min.x, size), floor_divide(box.min.z, size)),
          high(floor_divide(box.max.x, size), floor_divide(box.max.z, size)) {}

    [[nodiscard]] std::size_t width() const { return high.x - low.x + 1; }
    [[nodiscard]] std::size_t count() const { return width() * (high.y - low.y + 1); }
    [[nodiscard]] glm::ivec2 at(std::size_t index) const { return low + glm::ivec2(index % width(), index / width()); }
    [[nodiscard]] bool contains(glm::ivec2 square) const { return glm::clamp(square, low, high) == square; }

    glm::ivec2 low;
    glm::ivec2 high;
};

/// What has been written.
struct WorldTally {
    explicit WorldTally(const Box& box) : spawn(box) {}

    void add(const WorldTally& other) {
        blocks += other.blocks;
        data_version = std::max(data_version, other.data_version);
        spawn.offer(other.spawn);
    }

    std::uint64_t blocks = 0;
    std::int32_t data_version = formats::data_versions::own;
    SpawnChoice spawn;
};

class RegionWorker {
public:
    RegionWorker(const ExportJob& job, writing::WorldHeights heights)
        : tally(job.region.box), job_(job), heights_(heights), reader_(job, heights), lighter_(heights) {}

    void write_region(glm::ivec2 region, const std::filesystem::path& folder) {
        const BlockPos corner{region.x * region_size, -world_limit, region.y * region_size};
        const BlockPos far_corner{corner.x + region_size - 1, world_limit, corner.z + region_size - 1};
        const Squares columns(overlap(job_.region.box, {corner, far_corner}), chunk_size);
        writing::RegionWriter file(folder, region);
        std::array<Row, 3> rows{Row(), read_row(columns, columns.low.y - 1), read_row(columns, columns.low.y)};
        for (int z = columns.low.y; z <= columns.high.y; ++z) {
            rows[0] = std::move(rows[1]);
            rows[1] = std::move(rows[2]);
            rows[2] = read_row(columns, z + 1);
            for (std::size_t x = 0; x < columns.width(); ++x) {
                NineColumns around{};
                for (std::size_t slot = 0; slot < around.size(); ++slot) {
                    around[slot] = rows[slot / 3][x + slot % 3].get();
                }
                write_column(around, file);
            }
        }
        file.finish();
    }

    writing::WorldPalette palette;
    WorldTally tally;

private:
    using Row = std::vector<std::unique_ptr<const ReadColumn>>;

    [[nodiscard]] Row read_row(const Squares& columns, int z) {
        Row row;
        for (int x = columns.low.x - 1; x <= columns.high.x + 1; ++x) {
            palette.trim();
            row.push_back(reader_.read({x, z}, palette));
        }
        return row;
    }

    void write_column(const NineColumns& around, writing::RegionWriter& file) {
        const writing::WorldColumn& column = around[4]->blocks;
        std::array<const writing::CoverMap*, 9> covers{};
        std::ranges::transform(around, covers.begin(), [](const ReadColumn* it) { return &it->cover; });
        const writing::BiomeMap biomes = writing::biomes_amid(covers);
        const ColumnLight light = lighter_.light(around);
        palette.trim();
        for (int quarter = 0; quarter < 4; ++quarter) {
            const int first = 3 * (quarter / 2) + quarter % 2;
            const int highest = std::max({around[first]->highest, around[first + 1]->highest,
                                          around[first + 3]->highest, around[first + 4]->highest});
            const writing::ChunkToWrite chunk{column, {quarter % 2, quarter / 2}, biomes, light[quarter], highest};
            if (Squares(job_.region.box, writing::section_size).contains(chunk.position())) {
                const writing::WrittenChunk written = writing::written_chunk(chunk, heights_, palette);
                file.add(chunk.position(), written.nbt);
                tally.blocks += written.blocks;
                job_.progress.advance();
            }
        }
        tally.data_version = std::max(tally.data_version, column.data_version);
        tally.spawn.offer(column);
    }

    const ExportJob& job_;
    writing::WorldHeights heights_;
    ColumnReader reader_;
    ColumnLighter lighter_;
};

std::vector<std::string> notes_on_blocks(std::span<const std::unique_ptr<RegionWorker>> workers) {
    formats::BlockExporter exporter;
    bool has_changed_leaves = false;
    for (const auto& worker : workers) {
        exporter.add(worker->palette.exporter());
        has_changed_leaves |= worker->palette.has_changed_imported_leaves();
    }
    std::vector<std::string> notes = exporter.notes();
    if (has_changed_leaves) {
        notes.emplace_back("made imported leaves persistent, so that they do not decay");
    }
    return notes;
}

}  // namespace

void require_fitting_box(const Box& box) {
    constexpr int border = 30'000'000;
    if (box.min.y < writing::widest_heights.low || box.max.y > writing::widest_heights.high) {
        throw Error(fmt::format("the box does not fit in Minecraft, whose heights run from {} to {} at most",
                                writing::widest_heights.low, writing::widest_heights.high));
    }
    if (std::min(box.min.x, box.min.z) < -border || std::max(box.max.x, box.max.z) >= border) {
        throw Error("the box does not fit in Minecraft, whose x and z run from -30,000,000 to 29,999,999");
    }
}

Exported write_world(const ExportJob& job) {
    const Box& box = job.region.box;
    const DraftFolder draft(job.file);
    const std::uint64_t chunks = Squares(box, writing::section_size).count();
    job.progress.expect(steps_for_heights(box) + chunks);
    const writing::WorldHeights heights = needed_heights(job);

    const Squares regions(box, region_size);
    make_folder(draft.path() / "region");
    const auto workers = jobs::parallel_for(
        job.options.threads, regions.count(), [&] { return std::make_unique<RegionWorker>(job, heights); },
        [&](const auto& worker, std::size_t index) {
            worker->write_region(regions.at(index), draft.path() / "region");
        });
    WorldTally tally(box);
    for (const auto& worker : workers) {
        tally.add(worker->tally);
    }
    const std::optional<BlockPos> spawn = tally.spawn.feet();
    if (!spawn) {
        refuse_empty_box();
    }
    writing::write_level({draft.target().filename().string(), tally.data_version, heights, *spawn}, draft.path());
    job.progress.require_not_cancelled();
    draft.finish("level.dat");

    Exported exported{fmt::format("{} in {}, for Minecraft {} or later", counted(tally.blocks, "block"),
                                  counted(chunks, "chunk"), writing::release_name_for(tally.data_version)),
                      notes_on_blocks(workers)};
    if (heights != writing::WorldHeights()) {
        exported.notes.push_back(
            fmt::format("a data pack extends the heights to run from {} to {}, so Minecraft may call "
                        "the world experimental",
                        heights.low, heights.high));
    }
    const double columns = volume_of({box.min, {box.max.x, box.min.y, box.max.z}});
    if (const double cut = 100 * static_cast<double>(tally.spawn.cut_columns()) / columns; cut >= 1) {
        exported.notes.push_back(
            fmt::format("blocks reach the top of the box in {:.0f}% of its area; raise it if that cuts the land", cut));
    }
    exported.notes.push_back(fmt::format("the spawn is at {}{}", to_text(*spawn),
                                         tally.spawn.is_on_ground() ? "" : "; the box has no dry, open ground"));
    return exported;
}

}  // namespace fieldstone::exchange::minecraft
