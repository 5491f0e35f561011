#include "formats/mesh/glb_primitives.h"

#include <cmath>

#include <glm/common.hpp>
#include <nlohmann/json.hpp>

#include "formats/mesh/packing.h"
#include "texture/block_colours.h"

namespace fieldstone::formats {
namespace {

using Json = nlohmann::json;

// glTF names these constants by OpenGL's numbers.
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;
constexpr int nearest_filter = 9728;
constexpr int nearest_mipmap_linear_filter = 9986;
constexpr int repeat_wrap = 10497;
constexpr int array_buffer = 34962;
constexpr int element_array_buffer = 34963;

/// A vertex has a position, a normal, and then either a place in the texture or a colour.
constexpr int normal_offset = 12;
constexpr int paint_offset = 24;

/// Converts a colour from sRGB to glTF's linear light.
std::array<std::uint16_t, 4> linear_colour(std::uint32_t rgb) {
    static const auto levels = [] {
        std::array<std::uint16_t, 256> all{};
        for (int level = 0; level < std::ssize(all); ++level) {
            const double encoded = level / 255.0;
            const double light = encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
            all[level] = static_cast<std::uint16_t>(std::lround(0xffff * light));
        }
        return all;
    }();
    const glm::ivec3 colour = texture::channels_of(rgb);
    return {levels[colour.r], levels[colour.g], levels[colour.b], 0xffff};
}

}  // namespace

GlbPrimitive GlbPrimitive::of(const Material& material, const Patch& patch, bool is_collision) {
    GlbPrimitive primitive{.vertex_count = static_cast<std::uint32_t>(patch.vertices.size()), .indices = patch.indices};
    primitive.vertices.reserve(patch.vertices.size() * static_cast<std::size_t>(glb_format.vertex_bytes));
    for (const auto& [position, normal, uv, colour] : patch.vertices) {
        primitive.low = glm::min(primitive.low, position);
        primitive.high = glm::max(primitive.high, position);
        put_all_little(primitive.vertices, std::array{position.x, position.y, position.z});
        if (!is_collision) {
            put_all_little(primitive.vertices, std::array{normal.x, normal.y, normal.z});
            material.is_plain() ? put_all_little(primitive.vertices, linear_colour(colour))
                                : put_all_little(primitive.vertices, std::array{uv.x, uv.y});
        }
    }
    return primitive;
}

void GlbPrimitive::append(const GlbPrimitive& other) {
    vertices += other.vertices;
    for (const std::uint32_t index : other.indices) {
        indices.push_back(vertex_count + index);
    }
    vertex_count += other.vertex_count;
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
}

Json GlbPrimitiveWriter::add(const Material& material, const GlbPrimitive& primitive, bool is_collision) {
    Json entry;
    entry["material"] = is_collision ? invisible_material() : number_of(material);
    entry["attributes"] = add_attributes(material, primitive, is_collision);
    entry["indices"] = add_indices(primitive);
    return entry;
}

std::size_t GlbPrimitiveWriter::number_of(const Material& material) {
    if (const auto known = materials_.find(material); known != materials_.end()) {
        return known->second;
    }
    Json surface{{"metallicFactor", 0}, {"roughnessFactor", material.is_blended() ? 0.2 : 1.0}};
    Json entry{{"name", material.is_plain() ? "colours" : material.texture}};
    if (!material.is_plain()) {
        surface["baseColorTexture"]["index"] = add_texture(material);
    }
    if (material.is_emissive()) {
        entry["emissiveTexture"] = surface["baseColorTexture"];
        entry["emissiveFactor"] = {1, 1, 1};
    }
    if (material.is_cut_out() || material.is_blended()) {
        entry["alphaMode"] = material.is_cut_out() ? "MASK" : "BLEND";
        entry["doubleSided"] = true;
    }
    entry["pbrMetallicRoughness"] = surface;
    return materials_[material] = file_.add("materials", entry);
}

std::size_t GlbPrimitiveWriter::invisible_material() {
    if (!invisible_) {
        invisible_ = file_.add_text(
            "materials",
            R"({"name":"collision","alphaMode":"MASK","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0]}})");
    }
    return *invisible_;
}

std::size_t GlbPrimitiveWriter::add_texture(const Material& material) {
    if (!sampler_) {
        sampler_ = file_.add("samplers", {{"magFilter", nearest_filter},
                                          {"minFilter", nearest_mipmap_linear_filter},
                                          {"wrapS", repeat_wrap},
                                          {"wrapT", repeat_wrap}});
    }
    const std::size_t view = file_.add_view(material.png(), Json::object());
    const std::size_t image =
        file_.add("images", {{"name", material.texture}, {"mimeType", "image/png"}, {"bufferView", view}});
    return file_.add("textures", {{"sampler", *sampler_}, {"source", image}});
}

Json GlbPrimitiveWriter::add_attributes(const Material& material, const GlbPrimitive& primitive, bool is_collision) {
    const std::size_t count = primitive.vertex_count;
    const std::size_t view = file_.add_view(
        primitive.vertices, {{"byteStride", primitive.vertices.size() / count}, {"target", array_buffer}});
    const auto add_accessor = [&](int offset, int component, Json accessor) {
        accessor.update({{"bufferView", view}, {"byteOffset", offset}, {"componentType", component}, {"count", count}});
        return file_.add("accessors", accessor);
    };
    const auto list = [](glm::vec3 v) { return Json{v.x, v.y, v.z}; };
    Json attributes;
    attributes["POSITION"] =
        add_accessor(0, single_float, {{"type", "VEC3"}, {"min", list(primitive.low)}, {"max", list(primitive.high)}});
    if (is_collision) {
        return attributes;
    }
    attributes["NORMAL"] = add_accessor(normal_offset, single_float, {{"type", "VEC3"}});
    if (material.is_plain()) {
        attributes["COLOR_0"] = add_accessor(paint_offset, unsigned_short, {{"type", "VEC4"}, {"normalized", true}});
    } else {
        attributes["TEXCOORD_0"] = add_accessor(paint_offset, single_float, {{"type", "VEC2"}});
    }
    return attributes;
}

std::size_t GlbPrimitiveWriter::add_indices(const GlbPrimitive& primitive) {
    const bool are_short = primitive.vertex_count <= 0xffff;  // the index 0xffff is reserved
    std::string bytes;
    bytes.reserve(primitive.indices.size() * (are_short ? 2 : 4));
    for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
        const glm::uvec3 corners(primitive.indices[i], primitive.indices[i + 1], primitive.indices[i + 2]);
        const glm::u16vec3 shorts(corners);
        are_short ? put_all_little(bytes, std::array{shorts.x, shorts.y, shorts.z})
                  : put_all_little(bytes, std::array{corners.x, corners.y, corners.z});
    }
    const std::size_t view = file_.add_view(bytes, {{"target", element_array_buffer}});
    return file_.add("accessors", {{"bufferView", view},
                                   {"componentType", are_short ? unsigned_short : unsigned_int},
                                   {"count", primitive.indices.size()},
                                   {"type", "SCALAR"}});
}

}  // namespace fieldstone::formats
