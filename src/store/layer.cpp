#include "store/layer.h"

#include "base/bytes.h"
#include "store/compression.h"
#include "voxel/cell_masks.h"
#include "voxel/edit_source.h"
#include "voxel/shapes/joining.h"

namespace fieldstone::store {
namespace {

constexpr char chunk_subject = 'c';

// The first byte of a layer's data has a bit for each part that comes before its cells.
constexpr char plain_layer = 0;
constexpr unsigned has_replacement = 1;
constexpr unsigned has_properties = 2;
constexpr unsigned has_states = 4;

ChunkMask shaped_cells(const Chunk& cells) {
    ChunkMask mask{};
    cells.select([](Block block) { return block.is_shaped(); }, mask);
    return mask;
}

ChunkRef without_cells(const Chunk& cells, const ChunkMask& left_out) {
    ChunkBuilder rest(cells);
    fill_cells(rest, left_out, as_generated);
    return rest.build();
}

/// The part of a filter's name that is in brackets, if any.
std::string properties_of(const BlockFilter& filter) {
    const std::string name = filter.name();
    return name.substr(std::min(name.find('['), name.size()));
}

}  // namespace

Subject subject_of(ChunkPos position) {
    ByteWriter writer;
    writer.put(chunk_subject);
    writer.put_position(ChunkPos{position.x, position.z, position.y});  // so that a column's rows are neighbours
    return writer.bytes();
}

std::optional<ChunkPos> chunk_in(const Subject& subject) {
    if (!subject.starts_with(chunk_subject)) {
        return std::nullopt;
    }
    const auto [x, z, y] = ByteReader(std::string_view(subject).substr(1)).get_position<BlockPos>();
    if (!grown({}, world_limit / chunk_size).contains({x, y, z})) {
        throw Error("a chunk lies outside the world");
    }
    return ChunkPos{x, y, z};
}

std::string step_record(std::span<const Subject> subjects) {
    ByteWriter writer;
    std::ranges::for_each(subjects, [&](const Subject& subject) { writer.put_string(subject); });
    return compress(writer.bytes());
}

std::vector<Subject> subjects_in(std::string_view record) {
    const std::string bytes = decompress(record, most_record_bytes);
    std::vector<Subject> subjects;
    for (ByteReader reader(bytes); !reader.is_at_end();) {
        subjects.emplace_back(reader.get_string());
    }
    return subjects;
}

ChunkMask written_cells(const Chunk& cells) {
    return without(all_cells, cells.mask_of(as_generated));
}

ChunkMask cells_matching(const Chunk& chunk, const BlockFilter& filter) {
    ChunkMask mask{};
    for (std::uint32_t index = 0; index < chunk.palette().size(); ++index) {
        if (filter.matches(look_of(chunk.palette()[index]))) {
            chunk.mark_blocks_with_index(index, mask);
        }
    }
    return mask;
}

ChunkMask Layer::mask() const {
    return states ? in_either(written_cells(*cells), written_cells(*states)) : written_cells(*cells);
}

bool Layer::is_empty() const {
    return cells->is_all(as_generated) && (!states || states->is_all(as_generated));
}

/// The layer's own blocks and the recipe's are nobody else's to take back, so those are written outright.
void Layer::add_states(const Chunk& changed, const Chunk& edits) {
    const ChunkMask own = in_either(laid_on(edits)->mask_of(as_generated), replacement ? ChunkMask{} : mask());
    ChunkBuilder outright(*cells);
    copy_cells(outright, in_both(written_cells(changed), own), changed);
    cells = outright.build();
    if (const ChunkRef rest = without_cells(changed, own); replacement || !rest->is_all(as_generated)) {
        states = rest;
    }
}

Layer Layer::resolved_on(const Chunk& edits) const {
    ChunkBuilder plain(*cells);
    if (replacement) {
        fill_cells(plain, without(all_cells, shaped_cells(*cells)), as_generated);
        fill_cells(plain, matches(edits), replacement->to);
    }
    const ChunkMask restated = states ? shaped_cells(*states) : ChunkMask{};
    for (int row = 0; row < chunk_area; ++row) {
        for_each_bit(restated[row], [&](int x) {
            const LocalPos cell{x, row / chunk_size, row % chunk_size};
            const Block own = plain.draft().at(cell);
            const Block below = own == as_generated ? edits.at(cell) : own;
            const Block look = look_of(below);
            if (const Block state = states->at(cell);
                look.shape() == state.shape() && look.material() == state.material()) {
                plain.set(cell, with_look(below, shapes::with_joints_of(state, look)));
            }
        });
    }
    return {plain.build()};
}

Layer Layer::leaving_out(const ChunkMask& left_out) const {
    return {without_cells(*cells, left_out), replacement, states ? without_cells(*states, left_out) : nullptr};
}

void Layer::lay_on(ChunkBuilder& edits, const ChunkMask& within) const {
    if (states) {
        return resolved_on(edits.draft()).lay_on(edits, within);
    }
    if (replacement) {
        return fill_cells(edits, in_both(matches(edits.draft()), within), replacement->to);
    }
    const ChunkMask given_back = in_both(cells->mask_of(restored), within);
    copy_cells(edits, without(in_both(mask(), within), given_back), *cells);
    fill_cells(edits, given_back, as_generated);
}

ChunkRef Layer::laid_on(const Chunk& edits) const {
    if (!is_rule() && !cells->has(restored) && (edits.is_all(as_generated) || !cells->has(as_generated))) {
        return cells;
    }
    ChunkBuilder result(edits);
    lay_on(result, all_cells);
    return result.build();
}

ChunkMask Layer::matches(const Chunk& edits) const {
    const ChunkMask natural = cells->mask_of(generated_match);
    const ChunkMask within = in_either(natural, cells->mask_of(no_generated_match));
    const ChunkMask built = replacement ? in_both(cells_matching(edits, replacement->from), within) : ChunkMask{};
    return in_either(built, in_both(edits.mask_of(as_generated), natural));
}

void Layer::store_in(StoredLayer& row, const ChunkCodec& codec) const {
    set_extent(row, mask());
    ByteWriter writer;
    const std::string properties = replacement ? properties_of(replacement->from) : "";
    writer.put(static_cast<std::uint8_t>((replacement ? has_replacement : 0) |
                                         (properties.empty() ? 0 : has_properties) | (states ? has_states : 0)));
    if (replacement) {
        writer.put_string(codec.pack(Chunk(replacement->from.block())));
        writer.put_string(codec.pack(Chunk(replacement->to)));
    }
    if (!properties.empty()) {
        writer.put_string(properties);
    }
    if (states) {
        writer.put_string(codec.pack(*states));
    }
    row.data = writer.bytes() + codec.pack(*cells);
}

Layer Layer::from_stored(const StoredLayer& row, const ChunkCodec& codec) {
    if (row.is_damaged) {
        throw Error("its checksum does not match");
    }
    ByteReader reader(row.data);
    Layer layer;
    const unsigned parts = reader.get<std::uint8_t>();
    if ((parts & has_replacement) != 0) {
        const Block from = codec.unpack(reader.get_string())->at({});
        const Block to = codec.unpack(reader.get_string())->at({});
        layer.replacement = {BlockFilter(from, (parts & has_properties) != 0 ? reader.get_string() : ""), to};
    }
    if ((parts & has_states) != 0) {
        layer.states = codec.unpack(reader.get_string());
    }
    layer.cells = codec.unpack(reader.rest());
    return layer;
}

std::string plain_layer_data(const Packed& cells) {
    return plain_layer + cells;
}

bool is_rule(const StoredLayer& row) {
    return !row.data.empty() && row.data[0] != plain_layer;
}

void set_extent(StoredLayer& row, const ChunkMask& mask) {
    const auto has_cells = [](RowMask cells) { return cells != 0; };
    const auto first = static_cast<int>(std::ranges::find_if(mask, has_cells) - mask.begin());
    if (first == chunk_area) {
        row.first_cell = chunk_volume;
        row.last_cell = 0;
        return;
    }
    const auto last = static_cast<int>(std::find_if(mask.rbegin(), mask.rend(), has_cells).base() - mask.begin()) - 1;
    row.first_cell = first * chunk_size + std::countr_zero(mask[first]);
    row.last_cell = last * chunk_size + chunk_size - 1 - std::countl_zero(mask[last]);
}

}  // namespace fieldstone::store
