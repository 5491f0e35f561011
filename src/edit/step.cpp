#include "edit/step.h"

#include <fmt/format.h>

#include "base/boxes.h"
#include "base/bytes.h"
#include "store/asset_records.h"
#include "store/compression.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::edit {
namespace {

/// What follows a step's first byte.
enum class Kind : std::uint8_t { chunks, recipe, recipe_with_files };

void put_recipe(const store::RecipeRecord& recipe, ByteWriter& writer) {
    writer.put_string(recipe.text);
    writer.put(recipe.seed);
    writer.put(static_cast<std::uint32_t>(recipe.parameters.size()));
    for (const auto& [name, value] : recipe.parameters) {
        writer.put_string(name);
        writer.put_string(value);
    }
}

store::RecipeRecord get_recipe(ByteReader& reader) {
    store::RecipeRecord recipe{std::string(reader.get_string()), reader.get<std::int64_t>()};
    for (auto left = reader.get<std::uint32_t>(); left > 0; --left) {
        const std::string name(reader.get_string());
        recipe.parameters[name] = reader.get_string();
    }
    return recipe;
}

ChunkPos get_chunk_position(ByteReader& reader) {
    constexpr int limit = world_limit / chunk_size;
    const auto position = reader.get_position<ChunkPos>();
    if (!Box{{-limit, -limit, -limit}, {limit, limit, limit}}.contains({position.x, position.y, position.z})) {
        throw Error("a chunk lies outside the world");
    }
    return position;
}

}  // namespace

std::string Step::stored() const {
    ByteWriter writer;
    const bool has_files = recipe && !(recipe->before.assets.empty() && recipe->after.assets.empty());
    const Kind kind = has_files ? Kind::recipe_with_files : Kind::recipe;
    writer.put(static_cast<std::uint8_t>(recipe ? kind : Kind::chunks));
    if (recipe) {
        put_recipe(recipe->before, writer);
        put_recipe(recipe->after, writer);
        if (has_files) {
            store::put_assets(recipe->before.assets.leaving_out(recipe->after.assets), writer);
            store::put_assets(recipe->after.assets.leaving_out(recipe->before.assets), writer);
        }
    }
    for (const ChunkChange& change : chunks) {
        writer.put_position(change.position);
        writer.put_string(change.before);
        writer.put_string(change.after);
    }
    return store::compress(writer.bytes());
}

Step Step::from_stored(std::string_view stored) {
    const std::string bytes = store::decompress(stored, store::most_record_bytes);
    ByteReader reader(bytes);
    Step step;
    if (const auto kind = static_cast<Kind>(reader.get<std::uint8_t>()); kind != Kind::chunks) {
        auto& change = step.recipe.emplace(Change<store::RecipeRecord>{get_recipe(reader), get_recipe(reader)});
        if (kind == Kind::recipe_with_files) {
            change.before.assets = store::get_assets(reader);
            change.after.assets = store::get_assets(reader);
        }
    }
    while (!reader.is_at_end()) {
        step.chunks.push_back(
            {get_chunk_position(reader), store::Packed(reader.get_string()), store::Packed(reader.get_string())});
    }
    return step;
}

void Step::reverse() {
    for (ChunkChange& change : chunks) {
        change.before.swap(change.after);
    }
    if (recipe) {
        std::swap(recipe->before, recipe->after);
    }
}

store::Packed rebased(const ChunkChange& change, const store::Packed& present, const store::ChunkCodec& codec) {
    if (present == change.before) {
        return change.after;
    }
    const ChunkRef before = codec.unpack(change.before);
    const ChunkRef after = codec.unpack(change.after);
    ChunkBuilder result(*codec.unpack(present));
    for_each_position(box_of({}), [&](BlockPos position) {
        const LocalPos cell = local_of(position);
        if (before->at(cell) != after->at(cell) && result.draft().at(cell) == before->at(cell)) {
            result.set(cell, after->at(cell));
        }
    });
    return codec.pack(*result.build());
}

void RecordSize::add(std::size_t bytes) {
    if ((bytes_ += bytes) > limit) {
        throw Error(
            fmt::format("that is too intricate for one command: it takes over {} MiB; do it in parts", limit >> 20));
    }
}

}  // namespace fieldstone::edit
