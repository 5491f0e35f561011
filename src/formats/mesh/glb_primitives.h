#pragma once

#include <limits>
#include <optional>

#include "formats/mesh/glb_file.h"

namespace fieldstone::formats {

/// Triangles of one material, with their vertices as the file has them.
struct GlbPrimitive {
    std::string vertices;
    std::uint32_t vertex_count = 0;
    std::vector<std::uint32_t> indices;
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    /// A vertex of a collision mesh is only a position.
    [[nodiscard]] static GlbPrimitive of(const Material& material, const Patch& patch, bool is_collision);

    void append(const GlbPrimitive& other);
};

/// Puts primitives into a file, and each of their materials once.
class GlbPrimitiveWriter {
public:
    /// The file must outlive this object.
    explicit GlbPrimitiveWriter(GlbFile& file) : file_(file) {}

    /// Returns the primitive's entry for its mesh.
    [[nodiscard]] nlohmann::json add(const Material& material, const GlbPrimitive& primitive, bool is_collision);

private:
    [[nodiscard]] std::size_t number_of(const Material& material);
    [[nodiscard]] std::size_t invisible_material();
    [[nodiscard]] std::size_t add_texture(const Material& material);
    [[nodiscard]] nlohmann::json add_attributes(const Material& material, const GlbPrimitive& primitive,
                                                bool is_collision);
    [[nodiscard]] std::size_t add_indices(const GlbPrimitive& primitive);

    GlbFile& file_;
    std::map<Material, std::size_t> materials_;
    std::optional<std::size_t> invisible_;
    std::optional<std::size_t> sampler_;
};

}  // namespace fieldstone::formats
