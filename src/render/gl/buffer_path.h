#pragma once

#include "render/gl/gl_path.h"

namespace fieldstone::render {

/// What the paths of OpenGL 3.3 and 4.5 share: tables and packets are in buffers, which shaders read as textures.
class BufferPath : public GlPath {
public:
    static constexpr std::size_t largest_upload = 1 << 20;

    [[nodiscard]] std::unique_ptr<RecordTable> make_table() final;

    /// Every driver's buffer textures hold this many.
    [[nodiscard]] std::size_t most_streamed_packets() const final { return 65'536; }

    void stream_packets(std::span<const std::byte> bytes) final;

    /// Takes at most `largest_upload` bytes.
    virtual void upload(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) = 0;

private:
    /// Makes the bound buffer texture hold some bytes.
    virtual void stream(GLenum format, std::span<const std::byte> bytes) = 0;

    Texture packets_;
};

}  // namespace fieldstone::render
