#include "formats/minecraft/numeric/numeric_blocks.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/minecraft/contents_upgrade.h"
#include "formats/minecraft/nbt_writer.h"
#include "formats/minecraft/numeric/entity_states.h"
#include "formats/minecraft/versions.h"
#include "voxel/edit_source.h"
#include "voxel/imported/imported_blocks.h"
#include "voxel/shapes/joining.h"

namespace fieldstone::formats {
namespace {

/// A block entity with another id.
std::string with_entity_id(std::string_view id, const std::optional<Nbt>& entity) {
    NbtWriter nbt;
    nbt.put_string("id", id);
    if (entity) {
        entity->for_each_child([&](const Nbt& tag) {
            if (tag.name() != "id") {
                nbt.put_tag(tag);
            }
        });
    }
    nbt.end();
    return nbt.bytes();
}

/// A rail has its shape in its data.
bool joins_by_neighbours(Block look) {
    return shapes::follows_neighbours(look) && shapes::joins_of(look) != shapes::Joins::rail;
}

}  // namespace

/// The cells around one, as the rules for joining and the other rules see them.
class NumericTranslator::Surroundings final : public BlockView, public NumericNeighbours {
public:
    Surroundings(NumericTranslator& translator, const NumericView& view, BlockPos middle, bool is_nested = false)
        : translator_(translator), view_(view), middle_(middle), is_nested_(is_nested) {}

    [[nodiscard]] const NumericNeighbour& at(glm::ivec3 offset) const override {
        return translator_.known_for(view_.at(middle_ + offset));
    }

    [[nodiscard]] Block joined() const { return shapes::joined(*this, middle_, at({}).look); }

    /// What is above a wall, and stairs beside a fence, count with their own joints.
    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override {
        const NumericNeighbour& other = translator_.known_for(view_.at(position));
        const bool is_above = position.y > middle_.y;
        if (!is_above && !may_join(at({}), other)) {
            return blocks::air;
        }
        const bool has_corner = shapes::joins_of(other.look) == shapes::Joins::corner &&
                                shapes::joins_of(at({}).look) != shapes::Joins::corner;
        return !is_nested_ && joins_by_neighbours(other.look) && (is_above || has_corner)
                   ? Surroundings(translator_, view_, position, true).joined()
                   : other.look;
    }

private:
    NumericTranslator& translator_;
    const NumericView& view_;
    BlockPos middle_;
    bool is_nested_;
};

Block NumericTranslator::with_entity(const NumericView& view, BlockPos position, const Nbt& entity) {
    const Known& known = known_for(view.at(position));
    if (known.look == blocks::air || entity.type() != NbtType::compound) {
        importer_.losses.others.insert("contents that belong to no block");
        return among_neighbours(view, position, known);
    }
    const Block block = among_neighbours(view, position, known);
    const MinecraftState before = is_imported(block) ? MinecraftState::parse(imported_parts(block).state) : known.state;
    return with_old_entity(block, before, entity, importer_);
}

Block with_old_entity(Block block, const MinecraftState& before, const Nbt& entity, BlockImporter& importer) {
    const MinecraftState state = state_with_entity(before, entity);
    if (state != before) {
        const PaletteEntry entry = importer.entry_for(state, data_versions::own);
        importer.count(entry, 1);
        block = entry.block;
    }
    if (!is_imported(block) || has_lost_its_entity(state)) {
        return block;
    }
    UpgradedContents contents = upgraded_contents(entity, data_versions::numeric, data_versions::own);
    if (!contents.is_whole) {
        importer.losses.others.insert("the upgrade of some old contents of " + shortened(state.stem(), 60));
    }
    if (state.stem() == "trapped_chest") {  // it shared its id with plain chests
        contents.payload = with_entity_id("minecraft:trapped_chest", Nbt::compound_of(contents.payload));
    }
    return BlockImporter::with_contents(block, Nbt::compound_of(contents.payload));
}

const NumericTranslator::Known& NumericTranslator::learn(NumericBlock cell, std::size_t index) {
    auto known = std::make_unique<Known>();
    if (const std::optional<MinecraftState> state = state_for(cell)) {
        known->state = *state;
        known->entry = importer_.entry_for(*state, data_versions::own);
    } else {
        known->entry = {blocks::stone, fmt::format("id {}", cell.id)};
    }
    known->look = known->entry.block == as_generated ? blocks::air : look_of(known->entry.block);
    known->is_whole_cube = is_whole_cube(known->state, known->look);
    if (!known->state.is_of_mod()) {
        known->rule = neighbour_rule_for(known->state);
        known->is_plain = known->rule == nullptr && !joins_by_neighbours(known->look);
    }
    if (known->state.name == "minecraft:red_bed") {  // beds had no entity before 1.12, and are not drawn without one
        const std::string contents = with_entity_id("minecraft:bed", std::nullopt);
        known->entry.block = BlockImporter::with_contents(known->entry.block, Nbt::compound_of(contents));
    }
    known_.resize(std::max(known_.size(), index + 1));
    known_[index] = std::move(known);
    return *known_[index];
}

std::optional<MinecraftState> NumericTranslator::state_for(NumericBlock cell) const {
    const auto named = names_.find(cell.id);
    if (named == names_.end()) {
        return numeric_state(cell);
    }
    if (const std::optional<std::uint16_t> id = numeric_block_id(named->second)) {
        return numeric_state({*id, cell.data});
    }
    MinecraftState state = MinecraftState::parse(named->second);
    if (const int data = cell.data & 15; data != 0) {
        state.set("data", std::to_string(data));
    }
    return state;
}

Block NumericTranslator::among_neighbours(const NumericView& view, BlockPos position, const Known& known) {
    if (known.is_plain) {
        return known.entry.block;
    }
    const Surroundings around(*this, view, position);
    if (known.rule == nullptr) {
        const Block look = around.joined();
        if (const auto found = known.by_look.find(look); found != known.by_look.end()) {
            return found->second;
        }
        // A block that only looks like a pane or a fence has no joints in its state.
        const Block joined = with_look(known.entry.block, look);
        return known.by_look[look] = is_imported(joined) == is_imported(known.entry.block) ? joined : known.entry.block;
    }
    const std::string change = known.rule(known.state, around);
    if (change.empty()) {
        return known.entry.block;
    }
    if (const auto found = known.by_change.find(change); found != known.by_change.end()) {
        return found->second;
    }
    return known.by_change[change] = importer_.entry_for(with_change(known.state, change), data_versions::own).block;
}

}  // namespace fieldstone::formats
