#include "exchange/scene/facet_mesh.h"

#include <numeric>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "exchange/cubes/block_faces.h"
#include "exchange/scene/texturing.h"
#include "exchange/simplify/simplifier.h"
#include "texture/block_colours.h"

namespace fieldstone::exchange::scene {
namespace {

constexpr float normal_unit = 32767;

/// Colours count as one paint if they agree in these bits.
constexpr std::uint32_t leading_colour_bits = 0xe0e0e0;

/// Close colours blend across a border of paints, so that a gradient shows no bands.
bool are_close(std::uint32_t colour, std::uint32_t other) {
    const glm::ivec3 gap = glm::abs(texture::channels_of(colour) - texture::channels_of(other));
    return std::max({gap.r, gap.g, gap.b}) < 48;
}

/// Of the normals at a point, the one that belongs to a triangle's side. One that has little to do with the
/// simplified triangle gives way to the triangle's own.
glm::vec3 normal_for(const Shading& shading, glm::vec3 plane) {
    glm::vec3 best = plane;
    float agreement = 0.25f * normal_unit;
    for (const glm::vec3 normal : shading.normals) {
        if (glm::dot(normal, plane) > agreement) {
            agreement = glm::dot(normal, plane);
            best = glm::normalize(normal);
        }
    }
    return best;
}

}  // namespace

std::uint32_t Facet::paint() const {
    const std::uint32_t index = block.index() & (block.kind() == Block::Kind::coloured ? leading_colour_bits : ~0U);
    return (is_under_water ? 1U << 31 : 0) | static_cast<std::uint32_t>(block.kind()) << 24 | index;
}

void Shading::add_normal(glm::i16vec3 normal) {
    constexpr float alike = 0.995f * normal_unit * normal_unit;
    for (glm::i16vec3& known : normals) {
        if (known == glm::i16vec3(0)) {
            known = normal;
            return;
        }
        if (glm::dot(glm::vec3(known), glm::vec3(normal)) > alike) {
            return;
        }
    }
}

void FacetMesh::add(const Material& material, const Patch& patch, std::uint32_t tile, bool keeps_normals) {
    if (patch.indices.empty()) {
        return;
    }
    const auto first = static_cast<std::uint32_t>(positions.size());
    for (const MeshVertex& vertex : patch.vertices) {
        positions.push_back(vertex.position + 0.0f);  // adding zero makes a zero positive
        Shading& shading = shadings.emplace_back();
        shading.colour = vertex.colour & ~(under_water_bit | thin_shape_bit);
        shading.normals[0] = keeps_normals ? glm::round(normal_unit * vertex.normal) : glm::vec3(0);
    }
    for (std::size_t i = 0; i < patch.indices.size(); ++i) {
        indices.push_back(first + patch.indices[i]);
        if (i % 3 == 0) {
            const std::uint32_t colour = patch.vertices[patch.indices[i]].colour;
            facets.push_back(
                {Block(material.kind, colour), static_cast<std::uint16_t>(tile), (colour & under_water_bit) != 0});
        }
    }
}

void FacetMesh::append(const FacetMesh& other) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    positions.insert(positions.end(), other.positions.begin(), other.positions.end());
    shadings.insert(shadings.end(), other.shadings.begin(), other.shadings.end());
    facets.insert(facets.end(), other.facets.begin(), other.facets.end());
    samples.insert(samples.end(), other.samples.begin(), other.samples.end());
    for (const std::uint32_t index : other.indices) {
        indices.push_back(first + index);
    }
}

void FacetMesh::weld() {
    const std::vector<std::uint32_t> before = indices;
    exchange::weld(positions, indices);
    std::vector<Shading> joined(positions.size());
    std::vector<bool> is_joined(shadings.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (!is_joined[before[i]]) {
            is_joined[before[i]] = true;
            joined[indices[i]].colour = shadings[before[i]].colour;
            for (const glm::i16vec3 normal : shadings[before[i]].normals) {
                joined[indices[i]].add_normal(normal);
            }
        }
    }
    shadings = std::move(joined);

    std::size_t kept = 0;
    for (std::size_t triangle = 0; triangle < size(); ++triangle) {
        const std::array points{indices[3 * triangle], indices[3 * triangle + 1], indices[3 * triangle + 2]};
        if (points[0] != points[1] && points[1] != points[2] && points[2] != points[0]) {
            std::ranges::copy(points, &indices[3 * kept]);
            facets[kept++] = facets[triangle];
        }
    }
    indices.resize(3 * kept);
    facets.resize(kept);
    indices.shrink_to_fit();
    facets.shrink_to_fit();
}

FacetMesh FacetMesh::part(std::span<const std::uint32_t> triangles) const {
    FacetMesh chosen;
    for (const std::size_t triangle : triangles) {
        chosen.facets.push_back(facets[triangle]);
        for (const std::uint32_t index : std::span(indices).subspan(3 * triangle, 3)) {
            chosen.indices.push_back(static_cast<std::uint32_t>(chosen.positions.size()));
            chosen.positions.push_back(positions[index]);
            chosen.shadings.push_back(shadings[index]);
        }
    }
    chosen.weld();
    return chosen;
}

void FacetMesh::add_to(formats::Patches& patches) const {
    for (std::size_t triangle = 0; triangle < size(); ++triangle) {
        const Block block = facets[triangle].block;
        const glm::vec3 plane = plane_normal(corner(triangle, 0), corner(triangle, 1), corner(triangle, 2));
        Corners corners;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Shading& shading = shadings[indices[3 * triangle + i]];
            const bool has_own_colour =
                block.kind() == Block::Kind::coloured && are_close(shading.colour, block.index());
            corners[i] = {
                corner(triangle, i), normal_for(shading, plane), {}, has_own_colour ? shading.colour : block.index()};
        }
        add_textured_triangle(patches, corners, block);
    }
}

std::vector<std::uint32_t> neighbours_of(const FacetMesh& mesh) {
    const std::vector<std::uint32_t>& indices = mesh.indices;
    std::vector<std::uint32_t> starts(mesh.positions.size() + 1);
    for (const std::uint32_t point : indices) {
        ++starts[point];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    // The edges that leave each point, as their ends and their triangles.
    std::vector<std::array<std::uint32_t, 2>> leaving(indices.size());
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        leaving[--starts[indices[corner]]] = {indices[next_corner(corner)], static_cast<std::uint32_t>(corner / 3)};
    }
    std::vector<std::uint32_t> neighbours(indices.size(), no_neighbour);
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const std::uint32_t end = indices[next_corner(corner)];
        for (std::uint32_t edge = starts[end]; edge < starts[end + 1]; ++edge) {
            if (leaving[edge][0] == indices[corner]) {
                neighbours[corner] = leaving[edge][1];
                break;
            }
        }
    }
    return neighbours;
}

}  // namespace fieldstone::exchange::scene
