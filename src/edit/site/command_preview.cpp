#include <fmt/format.h>

#include "base/box_geometry.h"
#include "base/text.h"
#include "commands/parsing.h"
#include "edit/brushes/brush_stroke.h"
#include "edit/drawing/drawing.h"
#include "edit/import.h"
#include "edit/latest_terrain.h"
#include "edit/restating.h"
#include "edit/site/building_commands.h"
#include "edit/site/edit_predictor.h"
#include "fieldstone/preview.h"
#include "voxel/cell_masks.h"

namespace fieldstone {
namespace edit {

struct PreviewData {
    ChunkChanges changes;
    std::map<ChunkPos, ChunkRef, ColumnOrder> before;  ///< of the same chunks
    std::uint64_t blocks = 0;
};

namespace {

/// The changed cells that become air, or the others, with `marker` in their place if there is one.
std::optional<Region> region_of_changes(const ChunkChanges& changes, bool are_air, std::optional<Block> marker) {
    const auto chosen = std::make_shared<ChunkChanges>();
    std::optional<Box> box;
    for (const auto& [position, cells] : changes) {
        std::vector<Block> palette(cells->palette().begin(), cells->palette().end());
        for (Block& block : palette) {
            block = block != as_generated && (block == blocks::air) == are_air ? marker.value_or(block) : as_generated;
        }
        if (ChunkRef part = with_palette(*cells, palette); !part->is_all(as_generated)) {
            (*chosen)[position] = std::move(part);
            box = enclosing(box.value_or(box_of(position)), box_of(position));
        }
    }
    return box ? std::optional(region_of(stroke_of(chosen), overlap(*box, world_box))) : std::nullopt;
}

std::optional<Block> block_among(const ChunkChanges& chunks, BlockPos position) {
    const auto found = chunks.find(chunk_of(position));
    const Block block = found == chunks.end() ? as_generated : found->second->at(local_of(position));
    return block == as_generated ? std::nullopt : std::optional(block);
}

}  // namespace
}  // namespace edit

CommandPreview::CommandPreview() : data_(std::make_shared<const edit::PreviewData>()) {}

std::uint64_t CommandPreview::blocks() const {
    return data_->blocks;
}

std::optional<Block> CommandPreview::before(BlockPos position) const {
    return edit::block_among(data_->before, position);
}

std::optional<Block> CommandPreview::after(BlockPos position) const {
    return edit::block_among(data_->changes, position);
}

std::optional<Region> CommandPreview::added(std::optional<Block> marker) const {
    return edit::region_of_changes(data_->changes, /*are_air=*/false, marker);
}

std::optional<Region> CommandPreview::removed(Block marker) const {
    return edit::region_of_changes(data_->changes, /*are_air=*/true, marker);
}

void CommandPreview::show_in(Site& site) const {
    if (edit::EditPredictor* const predictor = site.state()->predictor()) {
        predictor->preview_changes({data_, &data_->changes});
    }
}

class CommandPreviewer::State {
public:
    State(edit::SiteState& site, const Terrain& terrain)
        : context_{site.channel().edits(), [terrain] { return terrain; },
                   [recipe = site.recipe(), simd = site.options().simd](std::string_view formula) {
                       return Terrain(recipe.shape(formula), simd);
                   },
                   read_once(site.channel().clipboard_reader()), site.options().threads},
          looks_at_terrain_(edit::makes_joining_blocks(site.recipe(), [&] { return terrain; })),
          world_(std::make_shared<terrain::BlockCache>(terrain, context_.edits)) {}

    edit::PreviewData preview(std::string_view command, Progress& progress) {
        const edit::Stroke stroke = stroke_of(command);
        if (stroke.chunks() > most_chunks) {
            throw Error("that is too large to preview: the limit is " + counted(most_chunks, "chunk"));
        }
        if (stroke.prepare) {
            stroke.prepare(progress);
        }
        edit::PaintedBlocks blocks(stroke, *context_.edits, context_.terrain);
        std::vector<ChunkPos> chunks = edit::chunks_in(stroke.stacks);
        if (stroke.border) {
            std::ranges::copy(edit::chunks_in(*stroke.border), std::back_inserter(chunks));
            edit::rejoin(blocks, chunks, looks_at_terrain_, progress);
        }
        edit::PreviewData data;
        for (const ChunkPos position : chunks) {
            progress.require_not_cancelled();
            if (const ChunkRef edits = blocks.changed_edits(position)) {
                add(position, *edits, data);
            }
        }
        return data;
    }

private:
    static std::function<edit::Import()> read_once(std::function<edit::Import()> read) {
        return [read = std::move(read), kept = std::make_shared<std::optional<edit::Import>>()] {
            return *kept ? **kept : kept->emplace(read());
        };
    }

    edit::Stroke stroke_of(std::string_view command) {
        const auto refusal = [&] { return Error(in_quotes(commands::name_in(command)) + " has no preview"); };
        if (edit::may_read_files(command)) {
            throw refusal();
        }
        const edit::Operation operation = edit::parse_operation(command);
        if (const auto* const dabs = std::get_if<edit::Dabs>(&operation)) {
            return continued_stroke(*dabs);
        }
        if (const auto* const paste = std::get_if<edit::Paste>(&operation)) {
            edit::Import model = context_.clipboard();
            model.placing = *paste;
            return edit::stroke_of(model);
        }
        const std::optional<edit::Drawing> drawing = edit::drawing_of(operation, context_);
        return drawing ? drawing->stroke : throw refusal();
    }

    edit::Stroke continued_stroke(const edit::Dabs& dabs) {
        if (!brush_ || !brush_->leads_to(dabs)) {
            brush_ = std::make_unique<edit::BrushStroke>(dabs, context_, world_);
        }
        return edit::stroke_drawn_by(brush_->chunks_of(dabs), [this, dabs](Progress& progress) {
            std::unique_ptr<edit::BrushStroke> brush = std::move(brush_);  // it is dropped if it throws
            edit::ChunkChanges changes = brush->extend_to(dabs, progress);
            brush_ = std::move(brush);
            return changes;
        });
    }

    void add(ChunkPos position, const Chunk& edits, edit::PreviewData& data) const {
        const ChunkRef before = world_->chunk_at(position);
        const ChunkRef after = overlaid(*world_->generated_at(position), edits);
        if (const ChunkMask changed = differences(*before, *after); has_any(changed)) {
            ChunkBuilder cells(as_generated);
            copy_cells(cells, changed, *after);
            data.changes[position] = cells.build();
            data.before[position] = before;
            data.blocks += count_cells(changed);
        }
    }

    edit::StrokeContext context_;
    bool looks_at_terrain_;
    std::shared_ptr<const terrain::BlockCache> world_;
    std::unique_ptr<edit::BrushStroke> brush_;  ///< of the last preview that had one
};

CommandPreviewer::CommandPreviewer(const Site& site, const Terrain& terrain)
    : state_(std::make_unique<State>(*site.state(), terrain)) {}

CommandPreviewer::~CommandPreviewer() = default;

CommandPreview CommandPreviewer::preview(std::string_view command, Progress* progress) {
    Progress unwatched;
    CommandPreview preview;
    preview.data_ = std::make_shared<const edit::PreviewData>(
        state_->preview(command, progress != nullptr ? *progress : unwatched));
    return preview;
}

}  // namespace fieldstone
