#include "edit/edit_channel.h"

#include <cmath>

namespace fieldstone::edit {

void EditEvent::add_edits(std::span<const Stack> stacks, std::span<const PlacedBlock> cells) {
    changed.insert(changed.end(), stacks.begin(), stacks.end());
    for (const auto& [position, block] : cells) {
        edits.push_back({{position, position}, block});
    }
    for (const Stack& stack : cells.empty() ? stacks : std::span<const Stack>()) {
        const Box box{origin_of(stack.low), box_of({stack.low.x, stack.high_y, stack.low.z}).max};
        edits.push_back({overlap(box, world_box)});
    }
}

std::optional<PlacedBlock> single_block_of(const Operation& operation) {
    if (const auto* const fill = std::get_if<Fill>(&operation);
        fill != nullptr && fill->box.min == fill->box.max && fill->paint.is_plain()) {
        return PlacedBlock{fill->box.min, fill->paint.block()};
    }
    const auto* const change = std::get_if<SetBlocks>(&operation);
    return change != nullptr && change->cells.size() == 1 ? std::optional(change->cells[0]) : std::nullopt;
}

bool is_sound(const PlayerRecord& record) {
    const auto is_within = [](double value, double most) { return std::abs(value) <= most; };
    const double edge = world_limit + 1;
    return is_within(record.feet.x, edge) && is_within(record.feet.y, edge) && is_within(record.feet.z, edge) &&
           is_within(record.yaw, 1e9) && is_within(record.pitch, 90) && record.hotbar.size() <= 64;
}

}  // namespace fieldstone::edit
