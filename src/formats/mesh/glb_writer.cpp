// Binary glTF 2.0. Its description comes before its data and is only known after them, so the data wait in a second
// file.

#include <cmath>
#include <fstream>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <nlohmann/json.hpp>

#include "base/files/output_file.h"
#include "base/text.h"
#include "formats/file_formats.h"
#include "formats/mesh/mesh_source.h"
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
constexpr std::size_t vertex_bytes = 32;
constexpr std::size_t index_bytes = 4;

/// This many bytes are gathered for each mesh, so that a file has few primitives and memory stays bounded.
constexpr std::size_t mesh_bytes = 16 << 20;

constexpr MeshFormat glb{.name = ".glb file",
                         .vertex_bytes = vertex_bytes,
                         .triangle_bytes = 3 * index_bytes,
                         .most_bytes = 0xffff'ffffU,
                         .limit = "4 GiB"};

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

/// Triangles of one material, with their vertices as the file has them.
struct Primitive {
    std::string vertices;
    std::vector<std::uint32_t> indices;
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    void append(const Primitive& other) {
        const auto first = static_cast<std::uint32_t>(vertices.size() / vertex_bytes);
        vertices += other.vertices;
        for (const std::uint32_t index : other.indices) {
            indices.push_back(first + index);
        }
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
};

using Primitives = std::map<Material, Primitive>;

Primitives primitives_of(const Patches& patches) {
    Primitives primitives;
    for (const auto& [material, patch] : patches) {
        Primitive& primitive = primitives[material];
        primitive.indices = patch.indices;
        primitive.vertices.reserve(patch.vertices.size() * vertex_bytes);
        for (const auto& [position, normal, uv, colour] : patch.vertices) {
            put_all_little(primitive.vertices,
                           std::array{position.x, position.y, position.z, normal.x, normal.y, normal.z});
            material.is_plain() ? put_all_little(primitive.vertices, linear_colour(colour))
                                : put_all_little(primitive.vertices, std::array{uv.x, uv.y});
            primitive.low = glm::min(primitive.low, position);
            primitive.high = glm::max(primitive.high, position);
        }
    }
    return primitives;
}

class GlbWriter {
public:
    explicit GlbWriter(std::filesystem::path path) : path_(std::move(path)), file_(path_), spool_name_(path_) {
        spool_.open(spool_name_.path(), std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc);
        check_spool();
    }

    void add(const Primitives& primitives) {
        for (const auto& [material, primitive] : primitives) {
            gathered_[material].append(primitive);
            gathered_bytes_ += primitive.vertices.size() + primitive.indices.size() * index_bytes;
        }
        if (gathered_bytes_ >= mesh_bytes) {
            add_mesh();
        }
    }

    void finish() {
        if (!gathered_.empty()) {
            add_mesh();
        }
        document_["asset"] = {{"version", "2.0"}, {"generator", "Fieldstone"}};
        document_["scene"] = add_to("scenes", {{"nodes", nodes_}});
        add_to("buffers", {{"byteLength", spooled_}});
        if (document_.contains("textures")) {
            add_to("samplers", {{"magFilter", nearest_filter},
                                {"minFilter", nearest_mipmap_linear_filter},
                                {"wrapS", repeat_wrap},
                                {"wrapT", repeat_wrap}});
        }
        std::string text = document_.dump();
        text.append(-text.size() % 4, ' ');

        constexpr std::size_t bytes_of_headers = 12 + 8 + 8;
        const std::uint64_t total = bytes_of_headers + text.size() + spooled_;
        if (total > glb.most_bytes) {
            glb.refuse_size();
        }
        file_.write("glTF" + word(2) + word(total) + word(text.size()) + "JSON" + text);
        file_.write(word(spooled_) + "BIN" + '\0');
        copy_spool();
        file_.finish();
    }

private:
    static std::string word(std::uint64_t number) {
        std::string bytes;
        put_little(bytes, static_cast<std::uint32_t>(number));
        return bytes;
    }

    void check_spool() const {
        if (!spool_) {
            throw Error(fmt::format("cannot write '{}': {}", printable(path_.string()),
                                    std::generic_category().message(errno)));
        }
    }

    void copy_spool() {
        std::string bytes;
        spool_.seekg(0);
        for (std::uint64_t left = spooled_; left > 0; left -= bytes.size()) {
            bytes.resize(static_cast<std::size_t>(std::min<std::uint64_t>(left, 1 << 20)));
            spool_.read(bytes.data(), std::ssize(bytes));
            check_spool();
            file_.write(bytes);
        }
    }

    /// Returns the entry's index.
    std::size_t add_to(const char* list, Json entry) {
        document_[list].push_back(std::move(entry));
        return document_[list].size() - 1;
    }

    std::size_t add_view(std::string bytes, Json view) {
        view.update({{"buffer", 0}, {"byteOffset", spooled_}, {"byteLength", bytes.size()}});
        bytes.append(-bytes.size() % 4, '\0');
        spool_.write(bytes.data(), std::ssize(bytes));
        check_spool();
        spooled_ += bytes.size();
        return add_to("bufferViews", std::move(view));
    }

    Json describe(const Material& material) {
        Json surface{{"metallicFactor", 0}, {"roughnessFactor", material.is_blended() ? 0.2 : 1.0}};
        Json entry{{"name", material.is_plain() ? "colours" : material.texture}};
        if (!material.is_plain()) {
            const std::size_t view = add_view(material.png(), Json::object());
            const std::size_t image =
                add_to("images", {{"name", material.texture}, {"mimeType", "image/png"}, {"bufferView", view}});
            surface["baseColorTexture"]["index"] = add_to("textures", {{"sampler", 0}, {"source", image}});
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
        return entry;
    }

    Json add_attributes(const Material& material, Primitive& primitive) {
        const std::size_t count = primitive.vertices.size() / vertex_bytes;
        const std::size_t view =
            add_view(std::move(primitive.vertices), {{"byteStride", vertex_bytes}, {"target", array_buffer}});
        const auto add_accessor = [&](int offset, int component, Json accessor) {
            accessor.update(
                {{"bufferView", view}, {"byteOffset", offset}, {"componentType", component}, {"count", count}});
            return add_to("accessors", std::move(accessor));
        };
        const auto list = [](glm::vec3 v) { return Json{v.x, v.y, v.z}; };
        Json attributes;
        attributes["POSITION"] = add_accessor(
            0, single_float, {{"type", "VEC3"}, {"min", list(primitive.low)}, {"max", list(primitive.high)}});
        attributes["NORMAL"] = add_accessor(normal_offset, single_float, {{"type", "VEC3"}});
        if (material.is_plain()) {
            attributes["COLOR_0"] =
                add_accessor(paint_offset, unsigned_short, {{"type", "VEC4"}, {"normalized", true}});
        } else {
            attributes["TEXCOORD_0"] = add_accessor(paint_offset, single_float, {{"type", "VEC2"}});
        }
        return attributes;
    }

    std::size_t add_indices(const std::vector<std::uint32_t>& indices) {
        std::string bytes;
        bytes.reserve(indices.size() * index_bytes);
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            put_all_little(bytes, std::array{indices[i], indices[i + 1], indices[i + 2]});
        }
        const std::size_t view = add_view(std::move(bytes), {{"target", element_array_buffer}});
        return add_to(
            "accessors",
            {{"bufferView", view}, {"componentType", unsigned_int}, {"count", indices.size()}, {"type", "SCALAR"}});
    }

    void add_mesh() {
        Json primitives;
        for (auto& [material, primitive] : gathered_) {
            if (!materials_.contains(material)) {
                materials_[material] = add_to("materials", describe(material));
            }
            primitives.push_back({{"attributes", add_attributes(material, primitive)},
                                  {"indices", add_indices(primitive.indices)},
                                  {"material", materials_[material]}});
        }
        const std::size_t mesh = add_to("meshes", {{"primitives", primitives}});
        nodes_.push_back(add_to("nodes", {{"name", fmt::format("Part {}", mesh + 1)}, {"mesh", mesh}}));
        gathered_.clear();
        gathered_bytes_ = 0;
    }

    std::filesystem::path path_;
    OutputFile file_;
    DraftFile spool_name_;
    std::fstream spool_;
    std::uint64_t spooled_ = 0;

    Json document_;
    std::vector<std::size_t> nodes_;
    std::map<Material, std::size_t> materials_;
    Primitives gathered_;
    std::size_t gathered_bytes_ = 0;
};

}  // namespace

Exported write_glb(const MeshSource& source, const std::filesystem::path& path) {
    GlbWriter writer(path);
    Exported exported = source.stream(glb, [&](const Patches& patches) {
        return [&writer, primitives = primitives_of(patches)] { writer.add(primitives); };
    });
    writer.finish();
    return exported;
}

}  // namespace fieldstone::formats
