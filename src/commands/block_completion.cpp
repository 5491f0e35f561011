#include "commands/block_completion.h"

#include <algorithm>

#include <fmt/format.h>

#include "fieldstone/error.h"
#include "voxel/shapes/shape_table.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::commands {
namespace {

/// Air for a name that no block has.
Block block_or_air(std::string_view name) {
    try {
        return Block::named(name);
    } catch (const Error&) {
        return blocks::air;
    }
}

std::vector<std::string> names_with_shapes(const std::string& start) {
    const std::vector<const shapes::Shape*> offered = shapes::offered_shapes();
    std::vector<std::string> names;
    for (const shapes::Shape* const shape : offered) {
        if (!start.empty() && shape->usual_material != blocks::air) {
            names.push_back(shape->name);
        }
    }
    for (std::size_t gap = start.find('_'); gap != std::string::npos; gap = start.find('_', gap + 1)) {
        if (const std::string material = start.substr(0, gap + 1); block_or_air(material + "slab").is_shaped()) {
            std::ranges::transform(offered, std::back_inserter(names),
                                   [&](const shapes::Shape* shape) { return material + shape->name; });
        }
    }
    return names;
}

std::vector<shapes::Property> properties_of(Block block) {
    if (const shapes::Shape* const shape = shapes::shape_of(block)) {
        std::vector<shapes::Property> properties = shape->properties;
        properties.push_back({"waterlogged", {"false", "true"}});
        return properties;
    }
    if (!block.is_solid()) {
        return {};
    }
    return {{"axis", {"x", "y", "z"}}, {"facing", {"up", "down", "north", "east", "south", "west"}}};
}

std::vector<std::string> names_with_properties(const std::string& start) {
    const std::size_t bracket = start.find('[');
    const std::size_t last = std::min(start.find_first_not_of(" \t", start.find_last_of("[,") + 1), start.size());
    const std::string given = start.substr(0, last);
    std::vector<std::string> names;
    for (const auto& [property, values] : properties_of(block_or_air(start.substr(0, bracket)))) {
        if (given.find(property + '=', bracket) == std::string::npos) {
            for (const std::string& value : values) {
                names.push_back(fmt::format("{}{}={}]", given, property, value));
            }
        }
    }
    return names;
}

}  // namespace

std::vector<std::string> shaped_names_from(const std::string& start) {
    std::vector<std::string> names =
        start.find('[') == std::string::npos ? names_with_shapes(start) : names_with_properties(start);
    std::erase_if(names, [&](const std::string& name) { return !name.starts_with(start); });
    return names;
}

}  // namespace fieldstone::commands
