#include "world/mesh_stream/triangulation.h"

#include <glm/geometric.hpp>

#include "mesh/far/far_forms.h"
#include "texture/block_colours.h"
#include "texture/face_textures.h"

namespace fieldstone::world {
namespace {

/// The vertices of a quad, with the corner (u, v) at index `u + 2 * v`, as in `mesh::Occlusion`.
using QuadVertices = std::array<StreamVertex, 4>;

std::span<const mesh::Quad> quads_in(const mesh::Mesh& mesh, int group) {
    return std::span(mesh.quads).subspan(mesh.starts[group], mesh.starts[group + 1] - mesh.starts[group]);
}

bool is_crown(const mesh::Quad& quad, int level) {
    return level > 0 && quad.get(mesh::quad_field::far_is_crown) != 0;
}

/// A crown cannot turn to the eye here, so it has sides and a top.
constexpr std::array faces_of_crown{Face::neg_x, Face::pos_x, Face::pos_y, Face::neg_z, Face::pos_z};

/// Calls `visit(group)` for each group that is drawn. A chunk's coarse copy is left out.
template <typename Visit>
void for_each_drawn_group(std::uint8_t caps, const Visit& visit) {
    for (int group = 0; group <= mesh::liquid_group; ++group) {
        visit(group);
    }
    for (const Face face : all_faces) {
        if ((caps >> index_of(face) & 1U) != 0) {
            visit(mesh::cap_group(face));
        }
    }
}

std::vector<std::uint32_t>& indices_for(int group, StreamMesh& mesh) {
    if (group == mesh::glass_group || group == mesh::liquid_group) {
        return mesh.translucent;
    }
    const auto is_foliage_of = [&](Face face) { return group == mesh::foliage_group(face); };
    const bool has_holes = group == mesh::plant_group || std::ranges::any_of(all_faces, is_foliage_of);
    return has_holes && mesh.level == 0 ? mesh.cut_out : mesh.opaque;
}

/// Vertices that have all but their positions, normals and texture coordinates.
QuadVertices shaded_vertices(const mesh::Quad& quad, Face face, int level, const texture::TextureLayers& layers) {
    const Block block = quad.block();
    StreamVertex shared{.layer = static_cast<std::uint16_t>(layers.layer_of(block, face)), .kind = block.kind()};
    if (block.kind() == Block::Kind::coloured) {
        shared.colour = texture::channels_of(block.index());
    }
    QuadVertices vertices{shared, shared, shared, shared};
    for (int corner = 0; corner < 4; ++corner) {
        const auto light = [&](int channel) { return mesh::light_at_corner(quad.lights(), corner, channel); };
        StreamVertex& vertex = vertices[corner];
        vertex.occlusion = static_cast<std::uint8_t>(level == 0 ? static_cast<int>(quad.occlusion() >> 2 * corner & 3U)
                                                                : quad.far_darkness());
        vertex.sky_light = static_cast<std::uint8_t>(level == 0 ? light(0) : quad.far_sky_light());
        vertex.lamp_light = level == 0 ? glm::ivec3(light(1), light(2), light(3)) : quad.far_lamp_light();
    }
    return vertices;
}

/// Texture coordinates follow the position, so a texture runs on unbroken from one quad to the next.
void place_face(const mesh::Quad& quad, Face face, int level, QuadVertices& vertices) {
    const auto corners = is_crown(quad, level) ? mesh::crown_face(quad, level, face) : mesh::vertices_of(quad, level);
    auto [right, up] = texture::texture_axes[index_of(face)];
    if (const Face top = shapes::orientations[shapes::orientation_of(quad.block())].top;
        axis_of(top) != axis_of(face)) {
        up = normal_of(top);
        right = glm::cross(up, glm::vec3(normal_of(face)));
    }
    const glm::vec3 outwards = normal_of(face);
    const glm::vec3 normal = level == 0 ? outwards : glm::normalize(outwards + quad.far_lean());
    for (int corner = 0; corner < 4; ++corner) {
        StreamVertex& vertex = vertices[corner];
        vertex.position = corners[corner];
        vertex.normal = normal;
        vertex.uv = {glm::dot(vertex.position, right), -glm::dot(vertex.position, up)};
    }
}

/// Turns one of a plant's two quads into a diagonal of its cell. Both sides are lit as the ground is.
void place_plant(const mesh::Quad& quad, QuadVertices& vertices) {
    const glm::vec3 foot = glm::vec3(quad.corners(0)[0]) + glm::vec3(0.5f, 0, 0.5f);
    const glm::vec3 across = texture::plant_span * glm::vec3(1, 0, quad.face() == Face::pos_x ? 1 : -1);
    for (int corner = 0; corner < 4; ++corner) {
        const glm::vec2 along = glm::ivec2(corner % 2, corner / 2);
        StreamVertex& vertex = vertices[corner];
        vertex.position = foot + (along.x - 0.5f) * across + glm::vec3(0, along.y, 0);
        vertex.normal = {0, 1, 0};
        vertex.uv = {along.x, 1 - along.y};
    }
}

/// A face of a shaped block, with its corners in their order. They take their shading from those of the cell's side.
QuadVertices shape_vertices(const mesh::Quad& quad, const shapes::Polygon& polygon,
                            const texture::TextureLayers& layers) {
    const Face side = shapes::side_of(polygon);
    const auto& [right, up] = texture::texture_axes[index_of(side)];
    const QuadVertices of_side = shaded_vertices(quad, side, 0, layers);
    QuadVertices vertices = of_side;
    for (int corner = 0; corner < 4; ++corner) {
        const glm::vec3 within = glm::vec3(polygon[corner]) / float{shapes::sixteenths};
        const auto blended = [&](auto member) {
            const auto at = [&](int index) { return glm::vec3(of_side[index].*member); };
            const float u = glm::dot(within, glm::vec3(mesh::u_of(side)));
            const float v = glm::dot(within, glm::vec3(mesh::v_of(side)));
            return glm::round(glm::mix(glm::mix(at(0), at(1), u), glm::mix(at(2), at(3), u), v));
        };
        StreamVertex& vertex = vertices[corner];
        vertex.position = glm::vec3(quad.first().x, quad.first().y, quad.first().z) + within;
        vertex.normal = glm::normalize(glm::vec3(shapes::area_vector(polygon)));
        vertex.uv = {glm::dot(vertex.position, right), -glm::dot(vertex.position, up)};
        vertex.occlusion = static_cast<std::uint8_t>(blended(&StreamVertex::occlusion).x);
        vertex.sky_light = static_cast<std::uint8_t>(blended(&StreamVertex::sky_light).x);
        vertex.lamp_light = blended(&StreamVertex::lamp_light);
    }
    return vertices;
}

void add_shapes(std::span<const mesh::Quad> quads, const texture::TextureLayers& layers, StreamMesh& mesh) {
    const std::vector<shapes::Polygon> polygons =
        quads.empty() ? std::vector<shapes::Polygon>() : shapes::numbered_polygons();
    for (const mesh::Quad& quad : quads) {
        const shapes::Polygon& polygon = polygons[quad.polygon()];
        const Block::Kind kind = quad.block().kind();
        std::vector<std::uint32_t>& indices = kind == Block::Kind::glass     ? mesh.translucent
                                              : kind == Block::Kind::foliage ? mesh.cut_out
                                                                             : mesh.opaque;
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        indices.insert(indices.end(), {first, first + 1, first + 2});
        if (polygon[3] != polygon[2]) {
            indices.insert(indices.end(), {first, first + 2, first + 3});
        }
        std::ranges::copy(shape_vertices(quad, polygon, layers), std::back_inserter(mesh.vertices));
    }
}

/// The quad is split along its brighter diagonal, so that a dark corner stays a corner. quad.glsl does the same.
std::array<std::uint32_t, 6> triangle_corners(Face face, const QuadVertices& vertices) {
    std::array<std::uint32_t, 4> ring{0, 1, 3, 2};
    if (is_positive(face) != (axis_of(face) == 2)) {  // u cross v points inwards
        std::swap(ring[1], ring[3]);
    }
    if (vertices[0].occlusion + vertices[3].occlusion > vertices[1].occlusion + vertices[2].occlusion) {
        std::rotate(ring.begin(), ring.begin() + 1, ring.end());
    }
    return {ring[0], ring[1], ring[2], ring[0], ring[2], ring[3]};
}

}  // namespace

std::uint8_t nonempty_caps(const mesh::Mesh& brick, std::uint8_t caps) {
    unsigned nonempty = 0;
    for (const Face face : all_faces) {
        nonempty |= quads_in(brick, mesh::cap_group(face)).empty() ? 0 : 1U << index_of(face);
    }
    return static_cast<std::uint8_t>(caps & nonempty);
}

std::size_t drawn_quads(const mesh::Mesh& mesh, std::uint8_t caps) {
    std::size_t count = 0;
    for_each_drawn_group(caps, [&](int group) { count += quads_in(mesh, group).size(); });
    return count + (mesh.level > 0 ? (faces_of_crown.size() - 1) * quads_in(mesh, mesh::crown_group).size() : 0);
}

StreamMesh triangulate(const mesh::Mesh& mesh, std::uint8_t caps, const texture::TextureLayers& layers) {
    StreamMesh result{.side = mesh::side_at(mesh.level), .level = mesh.level};
    result.vertices.reserve(4 * drawn_quads(mesh, caps));
    for_each_drawn_group(caps, [&](int group) {
        if (mesh::is_shape_group(group)) {
            return add_shapes(quads_in(mesh, group), layers, result);
        }
        std::vector<std::uint32_t>& indices = indices_for(group, result);
        const bool has_plants = group == mesh::plant_group && mesh.level == 0;
        const auto add = [&](const mesh::Quad& quad, Face face) {
            QuadVertices vertices = shaded_vertices(quad, face, mesh.level, layers);
            has_plants ? place_plant(quad, vertices) : place_face(quad, face, mesh.level, vertices);
            const auto first = static_cast<std::uint32_t>(result.vertices.size());
            for (const std::uint32_t corner : triangle_corners(face, vertices)) {
                indices.push_back(first + corner);
            }
            result.vertices.insert(result.vertices.end(), vertices.begin(), vertices.end());
        };
        for (const mesh::Quad& quad : quads_in(mesh, group)) {
            if (is_crown(quad, mesh.level)) {
                std::ranges::for_each(faces_of_crown, [&](Face face) { add(quad, face); });
            } else {
                add(quad, quad.face());
            }
        }
    });
    return result;
}

}  // namespace fieldstone::world
