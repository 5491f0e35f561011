#pragma once

#include <glm/vec4.hpp>

#include "render/gl/gl_path.h"

namespace fieldstone::render {

/// What the paths of OpenGL 3.3 and 4.5 share: tables and packets are in buffers, which shaders read as textures.
class BufferPath : public GlPath {
public:
    /// Every driver's buffer textures hold this many texels, and a packet is one texel.
    static constexpr std::size_t most_texels = 65'536;

    /// The most bytes that `upload` and `stream` are given at once.
    static constexpr std::size_t largest_upload = most_texels * sizeof(glm::ivec4);

    [[nodiscard]] std::unique_ptr<RecordTable> make_table() final;

    [[nodiscard]] std::size_t most_streamed_packets() const final { return most_texels; }

    void stream_packets(std::span<const std::byte> bytes) final;

    virtual void upload(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) = 0;

private:
    /// Makes the bound buffer texture hold some bytes.
    virtual void stream(GLenum format, std::span<const std::byte> bytes) = 0;

    Texture packets_;
};

}  // namespace fieldstone::render
