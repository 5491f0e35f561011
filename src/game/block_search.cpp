#include "game/block_search.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "base/text.h"
#include "voxel/block_types.h"

namespace fieldstone::game {

std::vector<Block> find_blocks(std::string_view search) {
    std::string wanted = lower_case(trimmed(search));
    if (const std::optional<std::uint32_t> rgb = parse_colour(wanted)) {
        return {Block::coloured(*rgb)};
    }
    std::istringstream stream(wanted);
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    std::ranges::replace(wanted, ' ', '_');

    std::vector<Block> found;
    for (std::uint32_t index = 0; index < block_types().size(); ++index) {
        const BlockType& type = block_types()[index];
        const auto is_in_name = [&](const std::string& word) { return type.name.find(word) != std::string_view::npos; };
        if (type.kind != Block::Kind::empty && std::ranges::all_of(words, is_in_name)) {
            found.insert(type.name == wanted ? found.begin() : found.end(), Block(type.kind, index));
        }
    }
    return found;
}

}  // namespace fieldstone::game
