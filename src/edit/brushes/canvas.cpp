#include "edit/brushes/canvas.h"

#include "voxel/cell_masks.h"

namespace fieldstone::edit {

Block Canvas::at(BlockPos position) {
    const Sheet& sheet = sheet_at(chunk_of(position));
    const Block changed = sheet.changes ? sheet.changes->draft().at(local_of(position)) : as_generated;
    return changed != as_generated ? changed : sheet.before->at(local_of(position));
}

void Canvas::set(BlockPos position, Block block) {
    if (in_world(position) && block != as_generated && at(position) != block) {
        changes_of(chunk_of(position)).set(local_of(position), block == before(position) ? as_generated : block);
    }
}

bool Canvas::is_empty(ChunkPos position) {
    const Sheet& sheet = sheet_at(position);
    return !sheet.changes && sheet.before->is_all(blocks::air);
}

ChunkRef Canvas::chunk_at(ChunkPos position) {
    const Sheet& sheet = sheet_at(position);
    return sheet.changes ? overlaid(*sheet.before, *sheet.changes->build()) : sheet.before;
}

ChunkBuilder& Canvas::changes_of(ChunkPos position) {
    Sheet& sheet = sheet_at(position);
    sheet.built.reset();
    return sheet.changes ? *sheet.changes : sheet.changes.emplace(as_generated);
}

ChunkChanges Canvas::changes() {
    ChunkChanges all;
    for (auto& [position, sheet] : sheets_) {
        if (sheet.changes) {
            sheet.built = sheet.built ? sheet.built : sheet.changes->build();
            all[position] = sheet.built;
        }
    }
    return all;
}

Canvas::Sheet& Canvas::sheet_at(ChunkPos position) {
    if (latest_ == nullptr || latest_->first != position) {
        auto found = sheets_.find(position);
        if (found == sheets_.end()) {
            found = sheets_.emplace(position, Sheet{world_->chunk_at(position), world_->generated_at(position)}).first;
        }
        latest_ = &*found;
    }
    return latest_->second;
}

Stroke stroke_drawn_by(const TouchedChunks& chunks, std::function<ChunkChanges(Progress&)> draw) {
    const auto changes = std::make_shared<ChunkChanges>();
    Stroke stroke = chunks.stroke_with(brush_of(changes));
    stroke.prepare = [changes, draw = std::move(draw)](Progress& progress) { *changes = draw(progress); };
    return stroke;
}

}  // namespace fieldstone::edit
