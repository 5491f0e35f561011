// Checking a game's model and uploading it.

#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "render/gl/device.h"
#include "render/gl/device_memory.h"
#include "render/objects/model_buffers.h"

namespace fieldstone {
namespace render {
namespace {

void require_valid_triangles(std::span<const MeshVertex> vertices, std::span<const std::uint32_t> indices) {
    if (indices.empty() || indices.size() % 3 != 0 || indices.size() > std::numeric_limits<GLsizei>::max()) {
        throw Error(
            fmt::format("a model needs three indices for each of its triangles, and from 3 to 2^31 in all, not {}",
                        indices.size()));
    }
    for (const std::uint32_t index : indices) {
        if (index >= vertices.size()) {
            throw Error(fmt::format("a model has the index {}, but only {} vertices", index, vertices.size()));
        }
        const auto& [position, normal, uv, colour] = vertices[index];
        if (!std::isfinite(position.x + position.y + position.z + normal.x + normal.y + normal.z + uv.x + uv.y)) {
            throw Error(fmt::format("vertex {} of a model has a number that is not finite", index));
        }
    }
}

void require_valid_texture(const Image& texture) {
    const int largest = gl_integer(GL_MAX_TEXTURE_SIZE);
    const glm::ivec2 size = texture.size;
    if (std::min(size.x, size.y) < 0 || std::max(size.x, size.y) > largest) {
        throw Error(fmt::format("a model's texture is {}x{}, and this graphics driver takes sides of up to {} texels",
                                size.x, size.y, largest));
    }
    if (texture.pixels.size() != static_cast<std::size_t>(size.x) * size.y) {
        throw Error(
            fmt::format("a model's texture is {}x{}, but has {} pixels", size.x, size.y, texture.pixels.size()));
    }
}

void upload_triangles(const ModelBuffers& model, std::span<const MeshVertex> vertices,
                      std::span<const std::uint32_t> indices) {
    glBindVertexArray(model.vertex_array.name());
    glBindBuffer(GL_ARRAY_BUFFER, model.vertices.name());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(std::as_bytes(vertices)), vertices.data(), GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, model.indices.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(indices)), indices.data(), GL_STATIC_DRAW);

    const auto point_to_floats = [](GLuint attribute, GLint count, std::size_t offset) {
        glVertexAttribPointer(attribute, count, GL_FLOAT, GL_FALSE, sizeof(MeshVertex), buffer_offset(offset));
    };
    point_to_floats(position_attribute, 3, offsetof(MeshVertex, position));
    point_to_floats(normal_attribute, 3, offsetof(MeshVertex, normal));
    point_to_floats(uv_attribute, 2, offsetof(MeshVertex, uv));
    glVertexAttribIPointer(colour_attribute, 1, GL_UNSIGNED_INT, sizeof(MeshVertex),
                           buffer_offset(offsetof(MeshVertex, colour)));
    for (GLuint attribute = 0; attribute < first_instance_attribute; ++attribute) {
        glEnableVertexAttribArray(attribute);
    }
    glBindVertexArray(0);
}

/// The first row is at v = 0, so v runs downwards.
void upload_texture(const Texture& texture, const Image& image, TextureFilter filter) {
    constexpr glm::u8vec4 white(255);
    const glm::ivec2 size = image.pixels.empty() ? glm::ivec2(1) : image.size;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.empty() ? &white : image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    const bool is_linear = filter == TextureFilter::linear;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_linear ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    is_linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR);
}

}  // namespace
}  // namespace render

ModelMesh::ModelMesh(std::span<const MeshVertex> vertices, std::span<const std::uint32_t> indices, const Image& texture,
                     TextureFilter filter) {
    render::require_valid_triangles(vertices, indices);
    if (!render::is_webgl) {
        render::require_gl33();
    }
    render::require_valid_texture(texture);

    auto model = std::make_shared<render::ModelBuffers>();
    render::allocate_or_throw("a model", [&] {
        render::upload_triangles(*model, vertices, indices);
        render::upload_texture(model->texture, texture, filter);
    });
    model->index_count = static_cast<GLsizei>(indices.size());
    model->is_cut_out = std::ranges::any_of(texture.pixels, [](glm::u8vec4 texel) { return texel.a < 128; });
    model->low = model->high = vertices[indices.front()].position;
    for (const std::uint32_t index : indices) {
        model->low = glm::min(model->low, vertices[index].position);
        model->high = glm::max(model->high, vertices[index].position);
    }
    buffers_ = std::move(model);
}

}  // namespace fieldstone
