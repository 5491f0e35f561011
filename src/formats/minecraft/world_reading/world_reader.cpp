// Only the tables of the regions that the box touches are held. Each worker takes one of our columns of chunks at a
// time, reads the four of Minecraft's chunks in it, and hands on what it has made.

#include "formats/minecraft/world_reading/world_reader.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/file_formats.h"
#include "formats/minecraft/world_reading/bedrock_files.h"
#include "formats/minecraft/world_reading/column_builder.h"
#include "jobs/parallel.h"
#include "voxel/edit_source.h"

namespace fieldstone::formats {
namespace world_reading {
namespace {

/// The heights of a world without a data pack. The early check of a box's size counts no more layers than these.
constexpr int usual_low_y = -64;
constexpr int usual_high_y = 319;

constexpr int sections_a_chunk = chunk_size / section_side;

void require_cells_within_limit(double cells) {
    if (cells > static_cast<double>(most_world_cells)) {
        throw Error(
            fmt::format("that is too much of it: the limit for one import is {}, as in 2,360 x 384 x 2,360; "
                        "take it in smaller boxes",
                        counted(most_world_cells, "cell")));
    }
}

/// The box around all of a world's chunks, at the heights of the first few.
class WorldSpan {
public:
    void add(GridPlace place, const RegionFile& region) {
        region.for_each_chunk(place, [&](GridPlace chunk) {
            enclose(box_, blocks_of(chunk, 0, 0));
            if (++chunks_ <= sampled_chunks) {
                add_heights(chunk, region);
            }
        });
    }

    /// Throws `Error` if there is no chunk.
    [[nodiscard]] std::string text() const {
        if (!box_) {
            throw Error("it holds no chunks");
        }
        return fmt::format("its {} {}", counted(chunks_, "chunk"), chunks_ == 1 ? "spans " : "span ") + to_text(*box_);
    }

private:
    static constexpr std::uint64_t sampled_chunks = 16;

    void add_heights(GridPlace place, const RegionFile& region) {
        try {
            const StoredChunk chunk = stored_chunk_in(region.nbt_of(place), place, 0, 0);
            enclose(box_, blocks_of(place, chunk.low_y, chunk.high_y));
        } catch (const Error&) {
            enclose(box_, blocks_of(place, usual_low_y, usual_high_y));
        }
    }

    std::optional<Box> box_;
    std::uint64_t chunks_ = 0;
};

std::string span_text(const RegionPaths& paths, const ReadOptions& options) {
    WorldSpan span;
    for (const auto& [place, path] : paths) {
        require_not_stopped(options);
        span.add(place, RegionFile(path));
    }
    return span.text();
}

/// What a box takes from a world.
struct WorldPlan {
    Box box;
    std::vector<ChunkPos> columns;  ///< those of our columns that have a stored chunk in the box
    std::optional<Box> span;        ///< of those chunks
    double cells = 0;

    /// Throws `Error` past the limit.
    void add(GridPlace place, const RegionFile& region) {
        const auto layers = static_cast<int>(
            std::min(corner_of(box.max).y - corner_of(box.min).y, double{usual_high_y - usual_low_y}) + 1);
        std::vector<ChunkPos> own;
        region.for_each_chunk(place, [&](GridPlace chunk) {
            if (touches(box, chunk)) {
                const Box part = overlap(box, blocks_of(chunk, box.min.y, box.min.y));
                cells += volume_of(part) * layers;
                enclose(span, part);
                own.push_back(chunk_of(blocks_of(chunk, 0, 0).min));
            }
        });
        require_cells_within_limit(cells);
        std::ranges::sort(own, ColumnOrder());
        std::unique_copy(own.begin(), own.end(), std::back_inserter(columns));
    }
};

/// Reads the columns of a plan into a model, whose coordinates count from a corner of the lowest column.
class PlanReader {
public:
    PlanReader(const StoredWorld& world, const WorldPlan& plan, const Box& span, const ReadOptions& options,
               const ChunkVisitor& take_chunk)
        : world_(world),
          plan_(plan),
          options_(options),
          take_chunk_(take_chunk),
          shift_(-chunk_of(span.min).x, 0, -chunk_of(span.min).z) {
        require_in_reach(corner_of(span.max) - corner_of(span.min));
    }

    Model read() && {
        const bool keeps_originals = options_.detail == Detail::originals;
        const auto translators = jobs::parallel_for(
            options_.threads, plan_.columns.size(),
            [&] { return std::make_unique<ChunkTranslator>(world_, plan_.box, options_); },
            [&](const std::unique_ptr<ChunkTranslator>& translator, std::size_t i) {
                read_column(plan_.columns[i], keeps_originals ? as_generated : blocks::air, *translator);
            });
        for (const auto& translator : translators) {
            model_.losses.add(translator->losses());
        }
        if (!blocks_ || !whole_) {
            const std::set<std::string>& damage = model_.losses.damage;
            const std::string none = options_.box ? "it holds no blocks in that box" : "it holds no blocks";
            throw Error(damage.empty() ? none : none + " that can be read; " + *damage.begin());
        }
        const glm::ivec3 shift = shift_ * chunk_size;
        model_.box = {blocks_->min + shift, blocks_->max + shift};
        model_.whole = {whole_->min + shift, whole_->max + shift};
        if (keeps_originals) {  // a recipe has no use for the origin of a world
            model_.gaps = Gaps::left_alone;
            model_.anchor = glm::dvec3(shift);
        }
        return std::move(model_);
    }

private:
    void read_column(ChunkPos column, Block gap, ChunkTranslator& translator) {
        std::vector<TranslatedChunk> parts;
        for (int corner = 0; corner < sections_a_chunk * sections_a_chunk; ++corner) {
            require_not_stopped(options_);
            const GridPlace place{column.x * sections_a_chunk + corner % sections_a_chunk,
                                  column.z * sections_a_chunk + corner / sections_a_chunk};
            if (std::optional<TranslatedChunk> part = translator.translated(place)) {
                parts.push_back(std::move(*part));
            }
        }
        count(parts);
        build_column(parts, gap, [&](ChunkPos position, const ChunkRef& chunk) { take(position, chunk); });
    }

    /// A world that is taller than usual can pass the limit only now.
    void count(std::span<const TranslatedChunk> parts) {
        const std::lock_guard lock(mutex_);
        for (const TranslatedChunk& part : parts) {
            enclose(whole_, part.box);
            require_cells_within_limit(cells_ += volume_of(part.box));
        }
        if (options_.progress != nullptr) {
            options_.progress->report(++columns_read_ / static_cast<double>(plan_.columns.size()));
        }
    }

    void take(ChunkPos position, const ChunkRef& chunk) {
        const std::optional<Box> bounds = bounds_of_blocks(position, *chunk);
        if (take_chunk_) {
            take_chunk_(position + shift_, chunk);
        }
        const std::lock_guard lock(mutex_);
        enclose(blocks_, bounds);
        if (!take_chunk_) {
            model_.chunks[position + shift_] = chunk;
            require_chunks_within_limit(model_.chunks.size());
        }
    }

    const StoredWorld& world_;
    const WorldPlan& plan_;
    const ReadOptions& options_;
    const ChunkVisitor& take_chunk_;
    glm::ivec3 shift_;  ///< from the world's chunks to the model's

    std::mutex mutex_;
    Model model_;
    std::optional<Box> blocks_;  ///< in the world's coordinates
    std::optional<Box> whole_;   ///< likewise
    double cells_ = 0;
    double columns_read_ = 0;
};

WorldPlan plan_for(const ReadOptions& options) {
    const Box box = options.box.value_or(world_box);
    require_proper(box);
    return {box};
}

[[noreturn]] void refuse_empty_box(const std::string& span) {
    throw Error("it holds no chunks in that box; " + span);
}

bool is_between(GridPlace place, GridPlace low, GridPlace high) {
    return low.x <= place.x && place.x <= high.x && low.z <= place.z && place.z <= high.z;
}

}  // namespace
}  // namespace world_reading

bool is_level_dat(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (!bytes.starts_with('\x0a') || bytes.find("\x08\0\x09LevelName"sv) == std::string_view::npos) {
        return false;
    }
    const std::optional<Nbt> data = Nbt::root_of(bytes).find("Data");
    return data && data->type() == NbtType::compound && data->find("LevelName");
}

Model read_world(const std::filesystem::path& folder, const ReadOptions& options, const ChunkVisitor& take_chunk) {
    namespace reading = world_reading;
    const reading::RegionPaths paths = reading::region_paths_in(folder);
    if (paths.empty()) {
        refuse_if_bedrock_folder(folder);
        throw Error("its folder has none of a Minecraft world's region files, such as region/r.0.0.mca");
    }
    if (!options.box) {
        throw BoxNeeded("name a box to take from this world; " + reading::span_text(paths, options));
    }
    reading::WorldPlan plan = reading::plan_for(options);
    reading::StoredWorld world;
    const Box with_neighbours = grown(plan.box, reading::section_side);
    const reading::GridPlace low = reading::region_place_of(reading::chunk_place_of(with_neighbours.min));
    const reading::GridPlace high = reading::region_place_of(reading::chunk_place_of(with_neighbours.max));
    for (const auto& [place, path] : paths) {
        if (reading::is_between(place, low, high)) {
            require_not_stopped(options);
            reading::RegionFile region(path);
            plan.add(place, region);
            world.add(place, std::move(region));
        }
    }
    if (!plan.span) {
        reading::refuse_empty_box(reading::span_text(paths, options));
    }
    return reading::PlanReader(world, plan, *plan.span, options, take_chunk).read();
}

Model read_region_file(std::string_view bytes, const std::filesystem::path& file, const ReadOptions& options,
                       const ChunkVisitor& take_chunk) {
    namespace reading = world_reading;
    reading::RegionFile region(bytes, file);
    const reading::GridPlace place = reading::place_of(region);
    reading::WorldPlan plan = reading::plan_for(options);
    plan.add(place, region);
    if (!plan.span) {
        reading::WorldSpan span;
        span.add(place, region);
        reading::refuse_empty_box(span.text());
    }
    reading::StoredWorld world;
    world.add(place, std::move(region));
    return reading::PlanReader(world, plan, *plan.span, options, take_chunk).read();
}

bool is_region_file(std::string_view bytes) {
    return world_reading::is_region(bytes);
}

Model read_region(std::string_view bytes, const ReadOptions& options) {
    return read_region_file(bytes, {}, options, {});
}

}  // namespace fieldstone::formats
