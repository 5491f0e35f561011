#include "edit/history/layer_stack.h"

#include "voxel/cell_masks.h"

namespace fieldstone::edit {
namespace {

using store::Layer;
using store::StoredLayer;

bool may_meet(const StoredLayer& a, const StoredLayer& b) {
    return a.first_cell <= b.last_cell && b.first_cell <= a.last_cell;
}

bool is_of(const StoredLayer& row, const std::string& player) {
    return row.step != 0 && row.player == player;
}

}  // namespace

void LayerStack::set_undone(store::StoredChunk stored, store::StepId step, bool is_undone) {
    load_all(std::move(stored));
    const auto row = std::ranges::find(rows_, step, &StoredLayer::step);
    if (row == rows_.end()) {
        return;
    }
    row->is_undone = is_undone;
    changed_.insert(step);
    if (rows_.size() > 1 || !is_undone || row->is_damaged) {
        repaint_edits(mask_of(*row));
    } else if (!edits_.empty()) {
        batch_.chunks[position_] = {};  // the chunk's only layer leaves nothing
    }
    simplify();
    write_rows();
}

void LayerStack::remove_player(store::StoredChunk stored, const std::string& player) {
    load_all(std::move(stored));
    ChunkMask mask{};
    for (const StoredLayer& row : rows_) {
        if (is_of(row, player)) {
            mask = row.is_undone || mask == all_cells ? mask : in_either(mask, mask_of(row));
            removed_.insert(row.step);
        }
    }
    remove_emptied();
    repaint_edits(mask);
    simplify();
    write_rows();
}

void LayerStack::settle(std::span<const store::StepId> steps) {
    const auto settles = [&](const StoredLayer& row) {
        return std::ranges::binary_search(steps, row.step) && !row.data.empty();
    };
    const auto may_join = [&](const StoredLayer& row) { return settles(row) && !is_rule(row); };
    load_rows(steps.back());
    if (std::ranges::none_of(rows_, settles)) {
        return;
    }
    for (std::size_t top = rows_.size(); top > 0;) {
        const std::size_t end = top--;
        if (!settles(rows_[top])) {
            continue;
        }
        while (top > 0 && may_join(rows_[top]) && may_join(rows_[top - 1])) {
            --top;
        }
        Layer layer = end - top > 1 ? join(std::span(rows_).subspan(top, end - top)) : decode(rows_[top]);
        remove_emptied();
        settle_top(std::span(rows_).subspan(top), std::move(layer));
        remove_emptied();
    }
    if (rows_.size() == 1 && save_.layers(subject_, store::newest_step, 1).at(0).step <= steps.back()) {
        simplify();
    }
    write_rows();
}

/// Gives the newest of some plain rows, which have none between them, all their cells, and removes the others.
Layer LayerStack::join(std::span<StoredLayer> rows) {
    ChunkBuilder cells(as_generated);
    for (std::size_t index = rows.size(); index-- > 0;) {
        StoredLayer& row = rows[index];
        const Layer layer = decode(row);
        if (row.first_cell == row.last_cell && row.first_cell >= 0 && row.first_cell < chunk_volume) {
            const LocalPos cell = store::cell_numbered(row.first_cell);
            cells.set(cell, layer.cells->at(cell));
        } else {
            copy_cells(cells, layer.mask(), *layer.cells);
        }
    }
    std::ranges::for_each(rows.subspan(1), [&](const StoredLayer& row) { removed_.insert(row.step); });
    Layer joined{cells.build()};
    joined.store_in(rows[0], save_.codec());
    changed_.insert(rows[0].step);
    return joined;
}

void LayerStack::settle_top(std::span<StoredLayer> rows, Layer layer) {
    if (layer.is_rule()) {
        const std::string& player = rows[0].player;
        const ChunkMask mask = layer.mask();
        const auto is_anothers = [&](const StoredLayer& row) {
            return row.step != 0 && row.player != player && may_meet(row, rows[0]) &&
                   has_any(in_both(mask, decode(row).mask()));
        };
        const auto is_own_rule = [&](const auto& row) { return is_of(row, player) && is_rule(row); };
        if (std::ranges::any_of(rows, is_anothers) &&
            std::ranges::count_if(rows, is_own_rule) <= most_settled_replacements) {
            return;
        }
        ChunkBuilder under(as_generated);
        repaint(under, mask, rows.subspan(1));
        rewrite(rows[0], layer = layer.resolved_on(under.draft()));
    }
    merge_down(rows, layer);
}

/// A page at a time, since everybody waits while the save is read.
void LayerStack::load_rows(store::StepId newest) {
    constexpr std::size_t rows_in_page = 256;
    for (std::size_t found = rows_in_page; found == rows_in_page;) {
        std::vector<StoredLayer> page =
            save_.layers(subject_, rows_.empty() ? newest : rows_.back().step - 1, rows_in_page);
        found = page.size();
        std::ranges::move(page, std::back_inserter(rows_));
    }
}

void LayerStack::load_all(store::StoredChunk stored) {
    edits_ = stored.damage.empty() ? std::move(stored.packed) : throw Error(stored.damage);
    load_rows(store::newest_step);
    if (rows_.size() == 1 && rows_[0].data.empty()) {
        rows_[0].data = store::plain_layer_data(edits_);
    }
}

Layer LayerStack::decode(const StoredLayer& row) const {
    try {
        return Layer::from_stored(row, save_.codec());
    } catch (const NoRoomForImported&) {
        throw;
    } catch (const Error& error) {
        throw Error(store::damage_message(position_, Error(std::string("in its history, ") + error.what())));
    }
}

/// A layer that is alone decides every cell.
ChunkMask LayerStack::mask_of(const StoredLayer& row) const {
    return rows_.size() == 1 && !row.is_damaged ? all_cells : decode(row).mask();
}

/// It looks no further down than to where every cell is covered.
void LayerStack::repaint(ChunkBuilder& edits, const ChunkMask& mask, std::span<const StoredLayer> rows) const {
    StoredLayer wanted;
    set_extent(wanted, mask);
    std::vector<Layer> layers;
    ChunkMask open = mask;
    for (auto row = rows.begin(); row != rows.end() && has_any(open); ++row) {
        if (!row->is_undone && may_meet(*row, wanted)) {
            const Layer& layer = layers.emplace_back(decode(*row));
            open = layer.replacement ? open : in_both(open, layer.cells->mask_of(as_generated));
        }
    }
    fill_cells(edits, mask, as_generated);
    std::for_each(layers.rbegin(), layers.rend(), [&](const Layer& layer) { layer.lay_on(edits, mask); });
}

void LayerStack::repaint_edits(const ChunkMask& mask) {
    if (!has_any(mask)) {
        return;
    }
    ChunkBuilder edits = mask == all_cells ? ChunkBuilder(as_generated) : ChunkBuilder(*save_.codec().unpack(edits_));
    repaint(edits, mask, rows_);
    if (store::Packed packed = save_.codec().pack(*edits.build()); packed != edits_) {
        batch_.chunks[position_] = std::move(packed);
    }
}

/// Each cell sinks to the player's lowest layer that it reaches without passing another player's write of that cell.
/// One that was given back to the recipe and sinks past all is not needed.
void LayerStack::merge_down(std::span<StoredLayer> rows, const Layer& newest) {
    const StoredLayer& top = rows[0];
    const ChunkMask written = newest.mask();
    ChunkMask sinking = written;
    std::vector<Landing> landings{{rows.data()}};
    for (StoredLayer& row : rows.subspan(1)) {
        if (is_of(row, top.player) && !is_rule(row)) {
            landings.push_back({&row});
        } else if (is_of(row, top.player) && may_meet(row, top)) {
            rewrite(row, decode(row).leaving_out(written));
        } else if (may_meet(row, top) && has_any(sinking)) {
            const ChunkMask stopped = in_both(sinking, decode(row).mask());
            landings.back().cells = in_either(landings.back().cells, stopped);
            sinking = without(sinking, stopped);
        }
    }
    landings.back().cells = in_either(landings.back().cells, without(sinking, newest.cells->mask_of(restored)));

    for (const auto& [row, landed] : std::span(landings).subspan(1)) {
        if (may_meet(*row, top) || has_any(landed)) {
            ChunkBuilder cells(*decode(*row).cells);
            fill_cells(cells, written, as_generated);
            copy_cells(cells, landed, *newest.cells);
            rewrite(*row, {cells.build()});
        }
    }
    if (landings[0].cells != written || !has_any(written)) {
        ChunkBuilder cells(as_generated);
        copy_cells(cells, landings[0].cells, *newest.cells);
        rewrite(rows[0], {cells.build()});
    }
}

void LayerStack::rewrite(StoredLayer& row, const Layer& layer) {
    if (layer.is_empty()) {
        removed_.insert(row.step);
    } else {
        layer.store_in(row, save_.codec());
        changed_.insert(row.step);
    }
}

void LayerStack::remove_emptied() {
    std::erase_if(rows_, [&](const StoredLayer& row) { return removed_.contains(row.step); });
}

/// A layer that is alone need not repeat the chunk's edits, and what lay under all layers is then the edits themselves.
void LayerStack::simplify() {
    if (rows_.size() == 1 && rows_[0].step == 0) {
        removed_.insert(0);
    } else if (rows_.size() == 1 && !rows_[0].is_undone && !rows_[0].is_damaged) {
        rows_[0].data.clear();
        changed_.insert(rows_[0].step);
    }
}

void LayerStack::write_rows() {
    for (StoredLayer& row : rows_) {
        if (changed_.contains(row.step)) {
            batch_.layers[{subject_, row.step}] = std::move(row);
        }
    }
    std::ranges::for_each(removed_, [&](store::StepId step) { batch_.layers[{subject_, step}] = std::nullopt; });
}

}  // namespace fieldstone::edit
