#include "formats/minecraft/shape_rules.h"

#include <iterator>
#include <sstream>

#include "base/embedded_file.h"
#include "voxel/shapes/shape_table.h"

namespace fieldstone {
std::span<const EmbeddedFile> embedded_minecraft_shapes();
}

namespace fieldstone::formats {
namespace {

void add_rule(std::string_view section, const std::vector<std::string>& words, ShapeRules& rules) {
    const std::span<const std::string> rest = std::span(words).subspan(1);
    if (section == "[endings]") {
        for (const std::string& ending : rest) {
            rules.endings.emplace_back(ending, shapes::find_shape(words[0]));
        }
    } else if (section == "[stems]") {
        std::istringstream endings(words[0]);
        for (std::string ending; std::getline(endings, ending, ',');) {
            for (const std::string& stem : rest) {
                rules.written.push_back(stem + ending);
            }
        }
    } else if (section == "[names]") {
        for (const std::string& name : rest) {
            rules.blocks.emplace(name, Block::named(words[0]));
        }
        rules.written.push_back(rest[0]);
    } else if (section == "[choices]") {
        rules.choices.insert(rules.choices.end(), words.begin(), words.end());
    } else if (section == "[substitutes]") {
        rules.substitutes.emplace(shapes::find_shape(words[0]), shapes::find_shape(rest[0]));
    } else if (section == "[dry]") {
        rules.dry.insert(rules.dry.end(), words.begin(), words.end());
    } else {
        (section == "[pillars]" ? rules.pillars : rules.facing).insert(words.begin(), words.end());
    }
}

ShapeRules read_shape_rules() {
    ShapeRules rules;
    std::istringstream lines{std::string(embedded_minecraft_shapes().front().text)};
    std::string section;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream text(line.starts_with(';') ? "" : line);
        const std::vector<std::string> words(std::istream_iterator<std::string>(text), {});
        if (line.starts_with('[')) {
            section = words[0];
        } else if (!words.empty()) {
            add_rule(section, words, rules);
        }
    }
    return rules;
}

}  // namespace

const ShapeRules& shape_rules() {
    static const ShapeRules rules = read_shape_rules();
    return rules;
}

}  // namespace fieldstone::formats
