#include "sound/material.h"

#include <algorithm>
#include <array>

#include "base/lookup.h"
#include "voxel/block_types.h"

namespace fieldstone::sound {
namespace {

struct MaterialWord {
    std::string_view word;
    Material material;
};

constexpr auto material_words = std::to_array<MaterialWord>({
    {"log", Material::wood},      {"planks", Material::wood},  {"parquet", Material::wood},
    {"timber", Material::wood},   {"crate", Material::wood},   {"bookshelf", Material::wood},
    {"wood", Material::wood},     {"dirt", Material::soil},    {"grass", Material::soil},
    {"clay", Material::soil},     {"sand", Material::sand},    {"gravel", Material::gravel},
    {"snow", Material::snow},     {"ice", Material::glass},    {"iron", Material::metal},
    {"tread", Material::metal},   {"copper", Material::metal}, {"gold", Material::metal},
    {"metal", Material::metal},   {"wool", Material::wool},    {"thatch", Material::leaves},
    {"cactus", Material::leaves},
});

}  // namespace

Material material_of(Block block) {
    const BlockType& type = type_of(block);
    if (type.kind == Block::Kind::glass || type.kind == Block::Kind::lamp) {
        return Material::glass;
    }
    if (type.kind == Block::Kind::foliage || type.kind == Block::Kind::plant) {
        return Material::leaves;
    }
    for (std::size_t start = type.name.find('.') + 1; start < type.name.size();) {
        const std::size_t end = std::min(type.name.find('_', start), type.name.size());
        if (const auto* row = find_row(material_words, type.name.substr(start, end - start), &MaterialWord::word)) {
            return row->material;
        }
        start = end + 1;
    }
    return Material::stone;
}

}  // namespace fieldstone::sound
