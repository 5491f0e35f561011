#include "formats/minecraft/schematics/schematic_output.h"

#include <fmt/format.h>

#include "base/box_geometry.h"
#include "base/text.h"
#include "jobs/parallel.h"

namespace fieldstone::formats {
namespace {

/// One layer of a box's chunks. The formats list cells a whole height at a time, so these chunks are held together.
class ChunkLayer {
public:
    ChunkLayer(const BlockSource& source, const Box& box)
        : origin_(source.box.min), box_(box), stacks_(box), chunks_(stacks_.size()) {
        jobs::parallel_for(source.threads, stacks_.size(), source.make_reader,
                           [&](const ChunkReader& read, std::size_t i) {
                               read(stacks_[i], [&](ChunkPos, const ChunkRef& chunk) { chunks_[i] = chunk; });
                           });
    }

    /// The number of rows along x. Rows are numbered from the lowest.
    [[nodiscard]] std::size_t rows() const { return length() * (box_.max.y - box_.min.y + 1); }

    void add_runs(std::size_t row, const SchematicPalette& palette, std::vector<CellRun>& runs) const {
        const BlockPos start = box_.min + glm::ivec3(0, row / length(), row % length());
        const int across = chunk_of(box_.max).x - chunk_of(box_.min).x + 1;
        const int first = across * (chunk_of(start).z - chunk_of(box_.min).z);
        for (int i = first; i < first + across; ++i) {
            for_each_run_within(
                {start, {box_.max.x, start.y, start.z}}, stacks_[i].low, *chunks_[i],
                [&](BlockPos at, int count, Block block) {
                    runs.push_back({corner_of(at) - corner_of(origin_), count, &entry_for(palette.entries, block)});
                });
        }
    }

private:
    [[nodiscard]] std::size_t length() const { return box_.max.z - box_.min.z + 1; }

    BlockPos origin_;
    Box box_;
    Stacks stacks_;
    std::vector<ChunkRef> chunks_;
};

/// Some rows of a layer, and their bytes if those could be made out of order.
struct RowsPiece {
    std::vector<CellRun> runs;
    std::optional<GzipPiece> bytes;
};

GzipPiece encoded(std::span<const CellRun> runs, const SchematicOutput::Encode& encode) {
    std::string bytes;
    encode(runs, bytes);
    return GzipPiece(bytes);
}

}  // namespace

SchematicPalette::SchematicPalette(const BlockSource& source) {
    BlockCounts counts = source.count_blocks();
    counts.try_emplace(blocks::air);  // it sorts first
    for (const auto& [block, count] : counts) {
        data_version = std::max(data_version, data_version_for(block));
    }
    BlockExporter exporter;
    std::map<std::string, std::uint32_t> numbers;
    std::uint64_t block_entities = 0;
    for (const auto& [block, count] : counts) {
        WrittenBlock written = exporter.written(block, data_version);
        const auto [found, is_new] = numbers.try_emplace(written.state.text(), states.size());
        if (is_new) {
            states.push_back(std::move(written.state));
            cells.push_back(0);
        }
        cells[found->second] += count;
        block_entities += written.contents.empty() ? 0 : count;
        contents_bytes += count * written.contents.size();
        entries[block] = {found->second, std::move(written.contents)};
    }
    if (block_entities > most_block_entities) {
        throw Error("the box has too many chests, signs and the like: the limit is " +
                    counted(most_block_entities, "block"));
    }
    exported = {counted(filled_cells(counts), "block"), exporter.notes()};
}

SchematicOutput::SchematicOutput(const BlockSource& source, const SchematicPalette& palette,
                                 const std::filesystem::path& path)
    : source_(source), palette_(palette), file_(path), cells_left_(palette.cells) {
    file_.write(GzipWriter::start());
}

void SchematicOutput::write(NbtWriter& tags) {
    write(GzipPiece(std::exchange(tags, {}).bytes()));
}

void SchematicOutput::write_cells(const Encode& encode, Order order) {
    constexpr std::size_t cells_in_piece = 1 << 18;
    const Box& box = source_.box;
    const std::size_t rows_in_piece = cells_in_piece / dimensions_of(box).x;
    for (int low = box.min.y; low <= box.max.y; low = (low | (chunk_size - 1)) + 1) {
        const int high = std::min(low | (chunk_size - 1), box.max.y);
        const ChunkLayer layer(source_, {{box.min.x, low, box.min.z}, {box.max.x, high, box.max.z}});
        const auto produce = [&](int /*worker*/, std::size_t number) {
            RowsPiece piece;
            const std::size_t end = std::min((number + 1) * rows_in_piece, layer.rows());
            for (std::size_t row = number * rows_in_piece; row < end; ++row) {
                layer.add_runs(row, palette_, piece.runs);
            }
            piece.bytes = order == Order::any ? std::optional(encoded(piece.runs, encode)) : std::nullopt;
            return piece;
        };
        jobs::parallel_for_in_order(
            source_.threads, (layer.rows() - 1) / rows_in_piece + 1, [] { return 0; }, produce,
            [&](const RowsPiece& piece) {
                note(piece.runs);
                write(piece.bytes ? *piece.bytes : encoded(piece.runs, encode));
            });
    }
}

void SchematicOutput::write_block_entities(std::string_view list,
                                           const std::function<void(glm::ivec3, const Nbt&, NbtWriter&)>& put) {
    constexpr std::size_t bytes_in_piece = 1 << 20;
    NbtWriter tags;
    tags.begin_list(list, NbtType::compound, static_cast<std::size_t>(block_entities_));
    for (const CellRun& run : with_contents_) {
        const Nbt contents = Nbt::compound_of(run.entry->contents);
        for (int x = 0; x < run.length; ++x) {
            put(run.first + glm::ivec3(x, 0, 0), contents, tags);
            if (tags.bytes().size() > bytes_in_piece) {
                write(tags);
            }
        }
    }
    write(tags);
}

Exported SchematicOutput::finish() && {
    file_.write(gzip_.end());
    file_.finish();
    Exported exported = palette_.exported;
    note_if_too_large_to_import(source_.box, size_, exported);
    return exported;
}

void SchematicOutput::write(const GzipPiece& piece) {
    file_.write(gzip_.add(piece));
    size_ += piece.size;
}

/// The lengths that a file states first hold only if each state is as common as it was counted.
void SchematicOutput::note(std::span<const CellRun> runs) {
    for (const CellRun& run : runs) {
        std::uint64_t& left = cells_left_[run.entry->number];
        if (std::cmp_less(left, run.length)) {
            refuse_changed_box();
        }
        left -= run.length;
        if (!run.entry->contents.empty()) {
            with_contents_.push_back(run);
            block_entities_ += run.length;
        }
    }
}

void require_cells_within(double cells, std::uint64_t most, std::string_view format) {
    if (cells > static_cast<double>(most)) {
        throw Error(fmt::format("the box is too large for a {}: the limit is {}", format, counted(most, "cell")));
    }
}

}  // namespace fieldstone::formats
