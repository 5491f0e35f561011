#include "sandbox/block_search.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "base/text.h"
#include "fieldstone/error.h"
#include "voxel/block_types.h"
#include "voxel/shapes/placing.h"
#include "voxel/shapes/shape_table.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::sandbox {
namespace {

using SearchWords = std::vector<std::string>;

bool starts_a_word_of(std::string name, const std::string& word) {
    std::ranges::replace(name, '.', '_');
    return ('_' + name).find('_' + word) != std::string::npos;
}

bool all_start_words_of(const std::string& name, const SearchWords& words) {
    return std::ranges::all_of(words, [&](const std::string& word) { return starts_a_word_of(name, word); });
}

std::vector<Block> materials_with(const SearchWords& words) {
    if (const std::optional<std::uint32_t> rgb = words.size() == 1 ? parse_colour(words[0]) : std::nullopt) {
        return {Block::coloured(*rgb)};
    }
    std::vector<Block> found;
    for (std::uint32_t index = 0; index < block_types().size(); ++index) {
        const BlockType& type = block_types()[index];
        const auto is_in_name = [&](const std::string& word) { return type.name.find(word) != std::string::npos; };
        if (type.kind != Block::Kind::empty && std::ranges::all_of(words, is_in_name)) {
            found.emplace_back(type.kind, index);
        }
    }
    std::stable_partition(found.begin(), found.end(),
                          [&](Block block) { return all_start_words_of(block.name(), words); });
    return found;
}

/// The shape in each material that the other words find, if some of the words are the shape's.
void add_in_shape(const shapes::Shape& shape, const SearchWords& words, std::vector<Block>& found) {
    SearchWords others = words;
    if (std::erase_if(others, [&](const std::string& word) { return starts_a_word_of(shape.name, word); }) == 0) {
        return;
    }
    std::vector<Block> materials = materials_with(others);
    const Block likeliest = shape.usual_material != blocks::air ? shape.usual_material : Block::named("planks");
    std::stable_partition(materials.begin(), materials.end(), [&](Block material) { return material == likeliest; });
    for (const Block material : materials) {
        if (material.is_solid()) {
            found.push_back(shaped(material, shape));
        }
    }
}

/// The block of exactly that name, or air.
Block exactly_named(const std::string& name) {
    try {
        return Block::named(name);
    } catch (const Error&) {
        return blocks::air;
    }
}

}  // namespace

std::vector<Block> find_blocks(std::string_view search) {
    std::string text = lower_case(trimmed(search));
    std::ranges::replace(text, ' ', '_');
    const Block exact = exactly_named(text);
    std::ranges::replace_if(
        text, [](char letter) { return letter == '_' || letter == '.'; }, ' ');
    std::istringstream stream(text);
    const SearchWords words(std::istream_iterator<std::string>(stream), {});

    std::vector<Block> found = materials_with(words);
    const bool has_materials = !found.empty();
    for (const shapes::Shape* const shape : shapes::offered_shapes()) {
        if (!has_materials) {
            add_in_shape(*shape, words, found);
        } else if (shape->usual_material != blocks::air && all_start_words_of(shape->name, words)) {
            found.push_back(shaped(shape->usual_material, *shape));
        }
    }
    if (exact != blocks::air) {
        std::erase(found, exact);
        found.insert(found.begin(), exact);
    }
    return found;
}

std::vector<Block> shapes_for(Block block) {
    const Block material = block.is_solid() ? block.material() : blocks::stone;
    std::vector<Block> found{material};
    for (const shapes::Shape* const shape : shapes::offered_shapes()) {
        found.push_back(shaped(material, *shape));
    }
    return found;
}

std::string short_name(Block block) {
    const std::string name = block.name();
    return block == shapes::in_default_state(block) ? name.substr(0, name.find('[')) : name;
}

}  // namespace fieldstone::sandbox
