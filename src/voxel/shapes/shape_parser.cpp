#include <algorithm>
#include <iterator>
#include <sstream>

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/error.h"
#include "voxel/block_types.h"
#include "voxel/shapes/shape.h"

namespace fieldstone::shapes {
namespace {

constexpr std::size_t most_properties = 6;
constexpr std::size_t most_values = 32;
constexpr std::size_t longest_word = 16;
constexpr std::size_t most_parts = 64;

using Words = std::span<const std::string>;

std::string checked_word(const std::string& word) {
    if (word.size() > longest_word || !is_plain_word(word)) {
        throw Error(fmt::format("{} must have up to {} of a to z, 0 to 9 and _", in_quotes(word), longest_word));
    }
    return word;
}

/// Takes a keyword and the words after it off the end of a line, and returns those words.
Words take_clause(Words& words, std::string_view keyword) {
    const std::size_t start = std::ranges::find(words, keyword) - words.begin();
    const Words clause = words.subspan(std::min(start + 1, words.size()));
    words = words.first(start);
    return clause;
}

/// Only the engine's blocks will do, since every program has them.
Block material_named(Words words) {
    const std::optional<Block> block =
        words.size() == 1 && is_plain_word(words[0]) ? find_block(words[0]) : std::nullopt;
    if (!block || !block->is_opaque()) {
        throw Error("it needs the name of one opaque block of the engine");
    }
    return *block;
}

std::vector<glm::ivec3> points_in(Words words, int highest) {
    std::vector<glm::ivec3> points((words.size() + 2) / 3);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::int64_t number = parse_whole_number(words[i]).value_or(-1);
        const int limit = i % 3 == 1 ? highest : sixteenths;
        if (number < 0 || number > limit || words.size() % 3 != 0) {
            throw Error(fmt::format("it needs points of three whole numbers from 0 to {}", limit));
        }
        points[i / 3][static_cast<int>(i % 3)] = static_cast<int>(number);
    }
    return points;
}

class Parser {
public:
    explicit Parser(ShapeDefinition& shape) : shape_(shape) {}

    void read(Words line) {
        const std::string& keyword = line[0];
        Words rest = line.subspan(1);
        if (!rest.empty() && rest[0] == "=") {
            return add_property(keyword, rest.subspan(1));
        }
        Condition condition = condition_of(take_clause(rest, "if"));
        if (keyword == "flip") {
            shape_.flip = std::move(condition);
        } else if (keyword == "usually") {
            shape_.usual_material = material_named(rest);
        } else if (keyword == "climbable") {
            shape_.is_climbable = true;
        } else if (keyword == "joins") {
            constexpr std::array<std::string_view, 7> ways{"nothing", "corner", "wall", "fence",
                                                           "gate",    "pane",   "rail"};
            shape_.joins = static_cast<Joins>(index_of_name("way to join", rest.empty() ? "" : rest[0], ways));
        } else {
            constexpr std::array<std::string_view, 4> roles{"box", "face", "bulk", "collide"};
            add_part(static_cast<Part::Role>(index_of_name("keyword", keyword, roles)), rest, std::move(condition));
        }
    }

private:
    void add_property(const std::string& name, Words values) {
        if (!shape_.parts.empty() || shape_.flip) {
            throw Error("properties must come first");
        }
        if (name == "waterlogged" || std::ranges::count(shape_.properties, name, &Property::name) > 0) {
            throw Error(fmt::format("it has {} already", in_quotes(name)));
        }
        if (shape_.properties.size() == most_properties || values.empty() || values.size() > most_values) {
            throw Error(fmt::format("the limit is {} properties, of 1 to {} values", most_properties, most_values));
        }
        Property property{checked_word(name)};
        for (const std::string& value : values) {
            if (std::ranges::count(values, value) > 1) {
                throw Error(fmt::format("it has {} twice", in_quotes(value)));
            }
            property.values.push_back(checked_word(value));
        }
        shape_.properties.insert(std::ranges::lower_bound(shape_.properties, name, {}, &Property::name), property);
    }

    /// Reads words such as `half=top` and `shape=straight|inner_left`.
    [[nodiscard]] Condition condition_of(Words words) const {
        Condition condition(shape_.properties.size(), ~0U);
        for (const std::string& word : words) {
            std::istringstream pieces(word);
            std::string piece;
            std::getline(pieces, piece, '=');
            const auto property = std::ranges::find(shape_.properties, piece, &Property::name);
            if (property == shape_.properties.end()) {
                throw Error(fmt::format("it has no property {}", in_quotes(piece)));
            }
            std::uint32_t& allowed = condition[property - shape_.properties.begin()] = 0;
            while (std::getline(pieces, piece, '|')) {
                const auto value = std::ranges::find(property->values, piece);
                if (value == property->values.end()) {
                    throw Error(unknown_word("value", piece, property->values));
                }
                allowed |= 1U << (value - property->values.begin());
            }
        }
        return condition;
    }

    void add_part(Part::Role role, Words words, Condition condition) {
        const Words material = take_clause(words, "of");
        const bool collides = role == Part::Role::collide;
        std::vector<glm::ivec3> points = points_in(words, collides ? 3 * sixteenths / 2 : sixteenths);
        if (role == Part::Role::face) {
            if (points.size() < 3 || points.size() > 4 ||
                area_vector({points[0], points[1], points[2], points.back()}) == glm::ivec3(0)) {
                throw Error("a face needs three or four corners around some area");
            }
        } else if (!(collides && points.empty()) && (points.size() != 2 || points[0].x >= points[1].x ||
                                                     points[0].y >= points[1].y || points[0].z >= points[1].z)) {
            throw Error("a box needs its lowest corner and then its highest");
        } else if (shape_.flip && !points.empty() && points[1].y > sixteenths) {
            throw Error("a shape that flips must keep within its cell");
        }
        if (shape_.parts.size() == most_parts) {
            throw Error(fmt::format("the limit is {} boxes and faces", most_parts));
        }
        shape_.parts.push_back(
            {role, std::move(points), material.empty() ? Block() : material_named(material), std::move(condition)});
    }

    ShapeDefinition& shape_;
};

}  // namespace

ShapeDefinition ShapeDefinition::parse(std::string name, std::string_view text) {
    ShapeDefinition shape{std::move(name), std::string(text)};
    std::istringstream lines(shape.text);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        std::istringstream content(line.substr(0, line.find('#')));
        const std::vector<std::string> words{std::istream_iterator<std::string>(content), {}};
        try {
            if (!words.empty()) {
                Parser(shape).read(words);
            }
        } catch (const Error& error) {
            throw Error(fmt::format("line {}: {}", number, error.what()));
        }
    }
    return shape;
}

}  // namespace fieldstone::shapes
