// Reads the whole scene of a MagicaVoxel file, as it shows in its first frame.
// MagicaVoxel has Z up: its cell (x, y, z) is our (x, z, -1 - y).

#include <charconv>
#include <set>

#include <fmt/format.h>
#include <glm/mat3x3.hpp>

#include "base/bytes.h"
#include "base/text.h"
#include "formats/file_formats.h"
#include "formats/vox/vox_limits.h"
#include "formats/vox/vox_materials.h"

namespace fieldstone::formats {
namespace {

constexpr std::size_t deepest_scene = 256;
constexpr std::size_t most_nodes = 1 << 20;  // a node that is used twice counts twice
constexpr std::size_t voxels_per_report = 1 << 16;

using Rotation = glm::mat<3, 3, int>;
using Colours = std::array<Block, 256>;

struct Transform {
    Rotation rotation{1};
    glm::ivec3 shift{};
};

/// Any node of the scene: a transform, a group or a shape.
struct Node {
    Transform transform;
    std::vector<std::int32_t> children;
    std::optional<std::int32_t> model;
    std::int32_t layer = -1;
    bool is_hidden = false;
};

struct Shape {
    glm::ivec3 size{};
    std::string_view voxels;  ///< x, y, z and a colour for each
};

/// The entries of a chunk's dictionary that the reader uses.
struct Attributes {
    bool is_hidden = false;
    std::int32_t frame = 0;
    Transform transform;
};

/// A cube of six levels without black, and then ramps of red, green, blue and grey.
Colours default_colours() {
    Colours colours;
    std::size_t next = 1;
    for (std::uint32_t step = 0; step < 215; ++step) {
        colours[next++] = Block::coloured(0xffffff - 0x33 * (step / 36 << 16 | step / 6 % 6 << 8 | step % 6));
    }
    for (const std::uint32_t unit : {0x110000, 0x001100, 0x000011, 0x111111}) {
        for (const std::uint32_t level : {14, 13, 11, 10, 8, 7, 5, 4, 2, 1}) {
            colours[next++] = Block::coloured(unit * level);
        }
    }
    return colours;
}

std::int32_t get_number(ByteReader& reader) {
    return reader.get_little<std::int32_t>();
}

std::string_view get_text(ByteReader& reader) {
    return reader.take(reader.get_little<std::uint32_t>());
}

/// Removes the first decimal number from a text, and returns it.
std::int32_t take_decimal(std::string_view& text) {
    text = trimmed(text);
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc()) {
        throw Error(fmt::format("its scene has {} where a whole number belongs", in_quotes(text)));
    }
    text.remove_prefix(end - text.data());
    return number;
}

Rotation rotation_of(std::int32_t bits) {
    const std::array columns{bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)};
    if (columns[0] == columns[1] || columns[0] == 3 || columns[1] == 3) {
        throw Error(fmt::format("its scene has {} for a rotation, which is none", bits));
    }
    Rotation rotation(0);
    for (int row = 0; row < 3; ++row) {
        rotation[columns[row]][row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
    }
    return rotation;
}

Attributes get_attributes(ByteReader& reader) {
    Attributes attributes;
    for (auto left = reader.get_little<std::uint32_t>(); left > 0; --left) {
        const std::string_view key = get_text(reader);
        std::string_view value = get_text(reader);
        if (key == "_hidden") {
            attributes.is_hidden = value == "1";
        } else if (key == "_f") {
            attributes.frame = take_decimal(value);
        } else if (key == "_r") {
            attributes.transform.rotation = rotation_of(take_decimal(value));
        } else if (key == "_t") {
            attributes.transform.shift = {take_decimal(value), take_decimal(value), take_decimal(value)};
            require_in_reach(attributes.transform.shift);
        }
    }
    return attributes;
}

/// The frames of a transform or the models of a shape, of which the earliest counts.
void get_frames(ByteReader& reader, bool have_models, Node& node) {
    std::optional<std::int32_t> earliest;
    for (auto left = reader.get_little<std::uint32_t>(); left > 0; --left) {
        const auto model = have_models ? std::optional(get_number(reader)) : std::nullopt;
        if (const Attributes frame = get_attributes(reader); !earliest || frame.frame < *earliest) {
            earliest = frame.frame;
            node.transform = frame.transform;
            node.model = model;
        }
    }
}

class VoxReader {
public:
    explicit VoxReader(const ReadOptions& options) : detail_(options.detail), builder_(options) {}

    void read_chunk(std::string_view kind, ByteReader content) {
        if (kind == "SIZE") {
            read_size(content);
        } else if (kind == "XYZI") {
            if (shapes_.empty()) {
                throw Error("it has voxels before it has a size");
            }
            shapes_.back().voxels = content.take(std::uint64_t{4} * content.get_little<std::uint32_t>());
        } else if (kind == "RGBA") {
            std::generate(colours_.begin() + 1, colours_.end(),
                          [&] { return Block::coloured(content.get<std::uint32_t>() >> 8); });
        } else if ((kind == "MATL" || kind == "MATT") && detail_ != Detail::cubes) {
            read_vox_material(kind, content, materials_);
        } else if (kind == "LAYR") {
            const std::int32_t layer = get_number(content);
            if (get_attributes(content).is_hidden) {
                hidden_layers_.insert(layer);
            }
        } else if (kind == "nTRN" || kind == "nGRP" || kind == "nSHP") {
            read_node(kind, content);
        } else if (kind == "TDCZ") {
            throw Error("it is a compressed Teardown model, not a MagicaVoxel one");
        }
        if (nodes_.size() + shapes_.size() + hidden_layers_.size() > most_nodes) {
            refuse_size();
        }
    }

    Model finish() && {
        if (!nodes_.empty()) {
            visit(nodes_.contains(0) ? 0 : nodes_.begin()->first, {});
        } else if (!shapes_.empty()) {
            add_instance(0, {});
        }
        for (std::size_t index = 1; index < colours_.size(); ++index) {
            colours_[index] = block_for({materials_[index], colours_[index].index()});
        }
        for (const auto& [shape, transform] : instances_) {
            place(*shape, transform);
        }
        Model model = std::move(builder_).build();
        if (!nodes_.empty() && detail_ == Detail::originals) {  // a recipe has no use for the origin of a scene
            model.anchor = glm::dvec3(0);
        }
        return model;
    }

private:
    [[noreturn]] static void refuse_size() {
        throw Error("its scene is too large: the limit is " + counted(most_nodes, "node"));
    }

    void read_size(ByteReader& content) {
        const glm::ivec3 size{get_number(content), get_number(content), get_number(content)};
        if (std::min({size.x, size.y, size.z}) < 0 || std::max({size.x, size.y, size.z}) > longest_vox_side) {
            throw Error(fmt::format("a model claims a size of {} x {} x {}, and the format allows {} a side", size.x,
                                    size.y, size.z, longest_vox_side));
        }
        shapes_.push_back({size});
    }

    void read_node(std::string_view kind, ByteReader& content) {
        Node& node = nodes_[get_number(content)] = {};
        node.is_hidden = get_attributes(content).is_hidden;
        if (kind == "nGRP") {
            for (auto left = content.get_little<std::uint32_t>(); left > 0; --left) {
                node.children.push_back(get_number(content));
            }
            return;
        }
        if (kind == "nTRN") {
            node.children = {get_number(content)};
            get_number(content);  // reserved
            node.layer = get_number(content);
        }
        get_frames(content, kind == "nSHP", node);
    }

    void visit(std::int32_t id, const Transform& parent) {
        const auto found = nodes_.find(id);
        if (found == nodes_.end()) {
            throw Error(fmt::format("its scene uses node {}, which it lacks", id));
        }
        if (std::ranges::count(path_, id) > 0) {
            throw Error(fmt::format("its scene is cyclic: node {} contains itself", id));
        }
        if (path_.size() == deepest_scene) {
            throw Error(fmt::format("its scene is nested too deeply: the limit is {} levels", deepest_scene));
        }
        if (++visits_ > most_nodes) {
            refuse_size();
        }
        const Node& node = found->second;
        if (node.is_hidden || hidden_layers_.contains(node.layer)) {
            return;
        }
        const Transform transform{parent.rotation * node.transform.rotation,
                                  parent.rotation * node.transform.shift + parent.shift};
        require_in_reach(transform.shift);
        if (node.model) {
            add_instance(*node.model, transform);
        }
        path_.push_back(id);
        for (const std::int32_t child : node.children) {
            visit(child, transform);
        }
        path_.pop_back();
    }

    void add_instance(std::int32_t model, const Transform& transform) {
        if (model < 0 || model >= std::ssize(shapes_)) {
            throw Error(fmt::format("its scene uses model {}, which it lacks", model));
        }
        builder_.expect(static_cast<double>(shapes_[model].voxels.size()) / 4);
        instances_.emplace_back(&shapes_[model], transform);
    }

    /// A model turns about its middle, and a voxel goes where its centre lands.
    void place(const Shape& shape, const Transform& transform) {
        const glm::ivec3 first = (transform.rotation * (1 - shape.size / 2 * 2) >> 1) + transform.shift;
        const auto place_of = [&](glm::ivec3 voxel) {
            const glm::ivec3 cell = first + transform.rotation * voxel;
            return BlockPos{cell.x, cell.z, -1 - cell.y};
        };
        if (std::min({shape.size.x, shape.size.y, shape.size.z}) > 0) {
            builder_.include(place_of({}), {1, 1, 1});
            builder_.include(place_of(shape.size - 1), {1, 1, 1});
        }
        for (std::size_t at = 0; at < shape.voxels.size(); at += 4) {
            const auto byte = [&](int offset) { return static_cast<std::uint8_t>(shape.voxels[at + offset]); };
            if (byte(0) >= shape.size.x || byte(1) >= shape.size.y || byte(2) >= shape.size.z) {
                throw Error("a voxel lies outside the size that its model claims");
            }
            builder_.add(place_of({byte(0), byte(1), byte(2)}), 1, colours_[byte(3)]);
            if (at / 4 % voxels_per_report == 0) {
                builder_.advance(static_cast<double>(std::min(voxels_per_report, (shape.voxels.size() - at) / 4)));
            }
        }
        builder_.advance(static_cast<double>(shape.voxels.size()) / 4);
    }

    Detail detail_;
    Colours colours_ = default_colours();
    VoxMaterials materials_{};
    std::vector<Shape> shapes_;
    std::map<std::int32_t, Node> nodes_;
    std::set<std::int32_t> hidden_layers_;

    std::vector<std::int32_t> path_;
    std::size_t visits_ = 0;
    std::vector<std::pair<const Shape*, Transform>> instances_;
    ModelBuilder builder_;
};

}  // namespace

Model read_vox(std::string_view bytes, const ReadOptions& options) {
    constexpr std::size_t signature_and_version = 8;
    ByteReader file(bytes);
    file.take(signature_and_version);
    if (file.take(4) != "MAIN") {
        throw Error("it starts as a MagicaVoxel file does, but has no MAIN chunk");
    }
    const auto main_bytes = file.get_little<std::uint32_t>();
    const auto children_bytes = file.get_little<std::uint32_t>();
    file.take(main_bytes);

    VoxReader reader(options);
    // Some programs leave the size of MAIN at zero.
    for (ByteReader chunks(children_bytes == 0 ? file.rest() : file.take(children_bytes)); !chunks.is_at_end();) {
        const std::string_view kind = chunks.take(4);
        const auto own_bytes = chunks.get_little<std::uint32_t>();
        const auto nested_bytes = chunks.get_little<std::uint32_t>();
        reader.read_chunk(kind, ByteReader(chunks.take(own_bytes)));
        chunks.take(nested_bytes);
    }
    return std::move(reader).finish();
}

}  // namespace fieldstone::formats
