#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "render/gl/record_table.h"

namespace fieldstone::render {

/// WebGL has no buffer textures. There a table is a plain texture of this width, and the packets are a block of
/// uniforms, of the size that every device allows.
inline constexpr int webgl_table_width = 2048;
inline constexpr std::size_t webgl_streamed_packets = 1024;

/// How bytes reach the device, which differs between OpenGL 4.5, OpenGL 3.3 and WebGL 2.
class GlPath {
public:
    virtual ~GlPath() = default;

    [[nodiscard]] virtual std::string_view name() const = 0;

    /// An empty table, which the path must outlive.
    [[nodiscard]] virtual std::unique_ptr<RecordTable> make_table() = 0;

    [[nodiscard]] virtual std::size_t most_streamed_packets() const = 0;

    /// Gives shaders their `packets`, for the draws until the next call or the next upload to a table.
    virtual void stream_packets(std::span<const std::byte> bytes) = 0;

    /// How often an upload has had to wait for the device since the last call.
    [[nodiscard]] virtual std::size_t take_waits() { return 0; }
};

/// A path with plain uploads, which the driver copies.
[[nodiscard]] std::unique_ptr<GlPath> make_gl33_path();

/// A path that uploads through a persistently mapped ring.
[[nodiscard]] std::unique_ptr<GlPath> make_gl45_path();

[[nodiscard]] std::unique_ptr<GlPath> make_webgl_path();

}  // namespace fieldstone::render
