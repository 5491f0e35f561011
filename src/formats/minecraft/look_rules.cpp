#include "formats/minecraft/look_rules.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include <fmt/format.h>

#include "base/embedded_file.h"
#include "voxel/block_names.h"

namespace fieldstone {
std::span<const EmbeddedFile> embedded_minecraft_looks();
}

namespace fieldstone::formats {
namespace {

struct LookRules {
    LookRules() {
        std::istringstream lines{std::string(embedded_minecraft_looks().front().text)};
        std::string section;
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words(line.starts_with(';') ? "" : line);
            if (line.starts_with('[')) {
                words >> section;
            } else if (std::string ours; words >> ours) {
                std::for_each(std::istream_iterator<std::string>(words), {},
                              [&](const std::string& theirs) { add(section, ours, MinecraftState::parse(theirs)); });
            }
        }
    }

    void add(std::string_view section, const std::string& ours, const MinecraftState& theirs) {
        if (section == "[materials]") {
            materials.emplace(theirs.name, Block::named(ours));
            return;
        }
        const bool is_whole_name = theirs.name.find('*') == std::string::npos;
        (is_whole_name ? by_name[theirs.name] : by_pattern).push_back({theirs.name, theirs.properties, ours});
    }

    MinecraftMaterials materials;
    std::map<std::string, std::vector<Likeness>, std::less<>> by_name;
    std::vector<Likeness> by_pattern;
};

const LookRules& look_rules() {
    static const LookRules rules;
    return rules;
}

bool fits_pattern(std::string_view name, std::string_view pattern) {
    const std::size_t star = pattern.find('*');
    return name.starts_with(pattern.substr(0, star)) && name.substr(star).ends_with(pattern.substr(star + 1));
}

bool meets_condition(const MinecraftState& state, const Likeness& likeness) {
    return std::ranges::all_of(likeness.condition, [&](const auto& it) {
        return fmt::format("|{}|", it.second).find(fmt::format("|{}|", state.value(it.first))) != std::string::npos;
    });
}

}  // namespace

Block Likeness::look_for(Block usual) const {
    if (is_sure()) {
        return Block::named(look);
    }
    return in_form(usual.is_solid() ? usual.material() : blocks::stone, std::string_view(look).substr(2));
}

bool Likeness::spells(std::string_view property) const {
    return !MinecraftState::parse(look).value(property).empty();
}

const MinecraftMaterials& closer_materials() {
    return look_rules().materials;
}

const Likeness* likeness_for(std::string_view name, const MinecraftState& state) {
    const LookRules& rules = look_rules();
    if (const auto found = rules.by_name.find(name); found != rules.by_name.end()) {
        for (const Likeness& likeness : found->second) {
            if (meets_condition(state, likeness)) {
                return &likeness;
            }
        }
    }
    const auto found = std::ranges::find_if(rules.by_pattern, [&](const Likeness& it) {
        return fits_pattern(name, it.pattern) && meets_condition(state, it);
    });
    return found == rules.by_pattern.end() ? nullptr : &*found;
}

}  // namespace fieldstone::formats
