#include "voxel/block_names.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/error.h"
#include "voxel/block_types.h"
#include "voxel/shapes/shape_table.h"
#include "voxel/shapes/shaped_blocks.h"
#include "voxel/shapes/turned_cubes.h"

namespace fieldstone {
namespace {

/// The material before a shape's name. As in Minecraft, `brick_slab` is of bricks and `birch_door` of birch planks.
std::optional<Block> find_material(const std::string& name) {
    if (const std::optional<std::uint32_t> rgb = name.starts_with('#') ? parse_colour(name) : std::nullopt) {
        return Block::coloured(*rgb);
    }
    const bool is_singular = name.ends_with("brick") || name.ends_with("tile") || name.ends_with("plank");
    for (const std::string& meant : {name, name == "oak" ? "planks" : name + (is_singular ? "s" : "_planks")}) {
        if (const std::optional<Block> block = find_block(meant)) {
            return block;
        }
    }
    return std::nullopt;
}

[[noreturn]] void fail_for_unknown(const std::string& name) {
    std::vector<std::string> known;
    std::vector<std::string> materials;
    for (const BlockType& type : block_types()) {
        known.emplace_back(type.name);
        if (Block(type.kind, 0).is_solid()) {
            materials.emplace_back(type.name);
        }
    }
    for (const shapes::Shape* const shape : shapes::offered_shapes()) {
        if (name == shape->name) {
            throw Error(fmt::format("{0} is a shape, and needs a material: write planks_{1} or stone_{1}",
                                    in_quotes(name), name));
        }
        for (const std::string& material : materials) {
            if (name.ends_with('_' + shape->name) || name.starts_with(material + '_')) {
                known.push_back(material + '_' + shape->name);
            }
        }
        if (name.starts_with('#') && name.find('_') == 7) {
            known.push_back(name.substr(0, 8) + shape->name);
        }
        if (shape->usual_material != blocks::air) {
            known.push_back(shape->name);
        }
    }
    if (name.starts_with('#') && !parse_colour(name.substr(0, name.find('_')))) {
        throw Error(fmt::format("{} is not a colour; write six hexadecimal digits, as in #ff8800", in_quotes(name)));
    }
    throw Error(unknown_word("block", name, known));
}

/// The block of a name in lower case that has no properties.
Block stem_named(const std::string& name) {
    if (const std::optional<Block> block = name.starts_with('#') ? find_material(name) : find_block(name)) {
        return *block;
    }
    if (const shapes::Shape* const shape = shapes::find_shape(name); shape && shape->usual_material != blocks::air) {
        return shaped(shape->usual_material, *shape);
    }
    for (std::size_t gap = name.find('_'); gap != std::string::npos; gap = name.find('_', gap + 1)) {
        const shapes::Shape* const shape = shapes::find_shape(std::string_view(name).substr(gap + 1));
        if (const std::optional<Block> material = shape ? find_material(name.substr(0, gap)) : std::nullopt) {
            return shaped(*material, *shape);
        }
    }
    fail_for_unknown(name);
}

/// The properties and values in brackets.
std::map<std::string_view, std::string_view> properties_in(std::string_view text) {
    if (!text.empty() && !text.ends_with(']')) {
        throw Error(fmt::format("the properties {} must end with ]", in_quotes(text)));
    }
    std::map<std::string_view, std::string_view> properties;
    for (std::size_t start = 1, end = 0; start + 1 < text.size(); start = end + 1) {
        end = std::min(text.find(',', start), text.size() - 1);
        const std::string_view pair = trimmed(text.substr(start, end - start));
        const std::size_t equals = std::min(pair.find('='), pair.size());
        const std::string_view name = trimmed(pair.substr(0, equals));
        if (!pair.empty() &&
            !properties.emplace(name, trimmed(pair.substr(std::min(equals + 1, pair.size())))).second) {
            throw Error(fmt::format("the property {} is given twice", in_quotes(name)));
        }
    }
    return properties;
}

std::string stem_of(Block block) {
    const Block material = block.material();
    std::string stem = material.kind() == Block::Kind::coloured ? fmt::format("#{:06x}", material.index())
                                                                : std::string(type_of(material).name);
    const shapes::Shape* const shape = shapes::shape_of(block);
    if (shape == nullptr) {
        return stem;
    }
    const bool is_usual = material == shape->usual_material && !is_custom(*shape);
    return is_usual ? shape->name : stem + '_' + shape->name;
}

}  // namespace

BlockFilter::BlockFilter(std::string_view name) {
    if (name.size() > 2 * longest_block_name) {
        throw Error(fmt::format("{} is too long to be a block", in_quotes(name)));
    }
    const std::string text = lower_case(name);
    const std::size_t bracket = std::min(text.find('['), text.size());
    block_ = stem_named(text.substr(0, bracket));
    set_properties(std::string_view(text).substr(bracket));
}

void BlockFilter::set_properties(std::string_view text) {
    bool is_double_slab = false;
    for (const auto& [property, value] : properties_in(text)) {
        if (block_.shape() == "slab" && property == "type" && value == "double") {
            is_double_slab = true;
        } else {
            block_ = block_.with(property, value);
            given_.emplace_back(property);
        }
    }
    if (is_double_slab) {
        block_ = block_.material();
        given_.clear();
    }
    if (!block_.is_shaped() && given_.size() > 1) {
        throw Error("a cube can have an axis or a facing, but not both");
    }
}

bool BlockFilter::matches(Block block) const {
    if (block == block_ || block.kind() != block_.kind() || !block.is_solid()) {
        return block == block_;
    }
    return block.material() == block_.material() && shapes::shape_of(block) == shapes::shape_of(block_) &&
           std::ranges::all_of(given_,
                               [&](const std::string& it) { return block.property(it) == block_.property(it); });
}

std::string BlockFilter::name() const {
    std::vector<std::string> pairs;
    pairs.reserve(given_.size());
    for (const std::string& property : given_) {
        pairs.push_back(fmt::format("{}={}", property, block_.property(property)));
    }
    return stem_of(block_) + (pairs.empty() ? "" : fmt::format("[{}]", fmt::join(pairs, ",")));
}

Block Block::named(std::string_view name) {
    return BlockFilter(name).block();
}

std::string Block::name() const {
    require_known(*this);
    return stem_of(*this) + form_of(*this).substr(shape().size());
}

std::string form_of(Block block) {
    if (block.is_shaped()) {
        const shapes::ShapedBlock& parts = shapes::parts_of(block);
        return parts.shape->name + parts.shape->spelling(parts.state, block.has_water() ? "waterlogged=true" : "");
    }
    const auto& [property, value, top] = shapes::orientations[shapes::orientation_of(block)];
    return property.empty() ? "" : fmt::format("[{}={}]", property, value);
}

Block in_form(Block material, std::string_view form) {
    const std::string_view name = form.substr(0, form.find('['));
    const shapes::Shape* const shape = shapes::find_shape(name);
    if (shape == nullptr && !name.empty()) {
        throw Error(fmt::format("it holds the shape {}, which this program does not know", in_quotes(name)));
    }
    BlockFilter filter;
    filter.block_ = shape != nullptr ? shaped(material, *shape) : material;
    filter.set_properties(form.substr(name.size()));
    return filter.block();
}

}  // namespace fieldstone
