#include "formats/minecraft/minecraft_names.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <sstream>
#include <vector>

#include "base/embedded_file.h"
#include "base/text.h"
#include "texture/block_colours.h"

namespace fieldstone {
std::span<const EmbeddedFile> embedded_minecraft_blocks();
}

namespace fieldstone::formats {
namespace {

/// The content of minecraft_blocks.txt, which says what each section means.
struct Table {
    Table() {
        std::istringstream lines{std::string(embedded_minecraft_blocks().front().text)};
        std::string section;
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words(line.starts_with(';') ? "" : line);
            if (line.starts_with('[')) {
                words >> section;
            } else if (section == "[prefixes]" || section == "[suffixes]") {
                std::copy(std::istream_iterator<std::string>(words), {},
                          std::back_inserter(section == "[prefixes]" ? prefixes : suffixes));
            } else if (std::string ours; words >> ours) {
                std::for_each(std::istream_iterator<std::string>(words), {},
                              [&](const std::string& theirs) { add(section, Block::named(ours), theirs); });
            }
        }
    }

    void add(std::string_view section, Block block, const std::string& theirs) {
        if (section == "[hints]") {
            hints.emplace_back(theirs, block);
            return;
        }
        if (section == "[exports]") {
            names.emplace(block, MinecraftName{"minecraft:" + theirs, false});
            return;
        }
        blocks.emplace(theirs.substr(0, theirs.find('[')), block);
        if (section == "[twins]" || section == "[stand-ins]") {
            names.emplace(block, MinecraftName{"minecraft:" + theirs, section == "[twins]"});
        } else if (section == "[paints]") {
            paints.emplace_back(theirs, texture::colour_of(block));
        }
    }

    [[nodiscard]] std::optional<Block> find(const std::string& name) const {
        const auto found = blocks.find(name);
        return found == blocks.end() ? std::nullopt : std::optional(found->second);
    }

    MinecraftMaterials blocks;
    std::map<Block, MinecraftName> names;
    std::vector<std::pair<std::string, std::uint32_t>> paints;
    std::vector<std::pair<std::string, Block>> hints;
    std::vector<std::string> prefixes;
    std::vector<std::string> suffixes;
};

const Table& table() {
    static const Table whole;
    return whole;
}

/// The block that a name is, or that it is a shape or a finish of: "stone_bricks" for "cracked_stone_brick_stairs".
std::optional<Block> material_of(std::string name, const MinecraftMaterials& preferred) {
    const auto find = [&](const std::string& whole) {
        const auto found = preferred.find(whole);
        return found == preferred.end() ? table().find(whole) : std::optional(found->second);
    };
    const auto shape =
        std::ranges::find_if(table().suffixes, [&](const std::string& it) { return name.ends_with(it); });
    if (shape != table().suffixes.end() && !find(name)) {
        name.resize(name.size() - shape->size());
    }
    for (int finishes = 0; finishes < 4; ++finishes) {
        for (const char* const ending : {"", "s", "_planks", "_block", "_wool"}) {
            if (const std::optional<Block> block = find(name + ending)) {
                return block;
            }
        }
        const auto finish =
            std::ranges::find_if(table().prefixes, [&](const std::string& it) { return name.starts_with(it); });
        if (finish == table().prefixes.end()) {
            break;
        }
        name.erase(0, finish->size());
    }
    return std::nullopt;
}

}  // namespace

Match match_minecraft_name(std::string_view name, const MinecraftMaterials& preferred) {
    constexpr std::size_t longest_name = 100;
    const bool is_of_mod = name.find(':') != std::string_view::npos && !name.starts_with("minecraft:");
    const std::string plain = lower_case(name.substr(name.find(':') + 1, longest_name));
    if (const std::optional<Block> block = material_of(plain, preferred);
        block && (*block != blocks::air || (!is_of_mod && table().find(plain)))) {
        return {*block};
    }
    const auto hint =
        std::ranges::find_if(table().hints, [&](const auto& it) { return plain.find(it.first) != std::string::npos; });
    return {hint != table().hints.end() ? hint->second : blocks::stone, false};
}

MinecraftName minecraft_name_of(Block block) {
    if (const auto found = table().names.find(block); found != table().names.end()) {
        return found->second;
    }
    const std::uint32_t colour = texture::colour_of(block);
    const auto nearest = std::ranges::min_element(
        table().paints, {}, [&](const auto& paint) { return texture::colour_distance(paint.second, colour); });
    return {"minecraft:" + nearest->first, Block::coloured(nearest->second) == block};
}

}  // namespace fieldstone::formats
