#include <algorithm>
#include <array>
#include <stdexcept>

#include "render/gl/device_memory.h"
#include "render/gl/gl_path.h"

namespace fieldstone::render {
namespace {

/// The records fill a texture row by row.
class TextureTable final : public RecordTable {
public:
    [[nodiscard]] std::uint32_t most_records() const override { return width * gl_integer(GL_MAX_TEXTURE_SIZE); }

    [[nodiscard]] bool grow_to(std::uint32_t records) override {
        const auto rows = static_cast<int>((records + width - 1) / width);
        Texture larger;
        glBindTexture(GL_TEXTURE_2D, larger.name());
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
            glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
        }
        if (!try_allocate([&] {
                glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32UI, width, rows);
                copy_to_bound_texture();
            })) {
            return false;
        }
        texture_ = std::move(larger);
        rows_ = rows;
        return true;
    }

    /// A range is at most three rectangles: the end of a row, whole rows, and the start of a row.
    void upload(std::uint32_t first, std::span<const std::byte> bytes) override {
        glBindTexture(GL_TEXTURE_2D, texture_.name());
        for (auto next = static_cast<int>(first); !bytes.empty();) {
            const auto left = static_cast<int>(bytes.size() / record_bytes);
            const int columns = std::min(left, width - next % width);
            const int rows = columns == width ? left / width : 1;
            glTexSubImage2D(GL_TEXTURE_2D, 0, next % width, next / width, columns, rows, GL_RGBA_INTEGER,
                            GL_UNSIGNED_INT, bytes.data());
            next += columns * rows;
            bytes = bytes.subspan(record_bytes * columns * rows);
        }
    }

    void read(std::uint32_t /*first*/, std::span<std::byte> /*bytes*/) const override {
        throw std::logic_error("WebGL cannot read a table");
    }

    void bind(Unit unit) const override { bind_texture(unit, GL_TEXTURE_2D, texture_); }
    [[nodiscard]] const Texture& texture() const override { return texture_; }

private:
    static constexpr int width = webgl_table_width;

    void copy_to_bound_texture() const {
        if (rows_ == 0) {
            return;
        }
        const GLint before = gl_integer(GL_READ_FRAMEBUFFER_BINDING);
        const Framebuffer source;
        glBindFramebuffer(GL_READ_FRAMEBUFFER, source.name());
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, rows_);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, before);
    }

    Texture texture_;
    int rows_ = 0;
};

class WebGlPath final : public GlPath {
public:
    [[nodiscard]] std::string_view name() const override { return "WebGL 2"; }
    [[nodiscard]] std::unique_ptr<RecordTable> make_table() override { return std::make_unique<TextureTable>(); }
    [[nodiscard]] std::size_t most_streamed_packets() const override { return webgl_streamed_packets; }

    /// The buffer must be as large as the block. It gets new storage each time, so that no draw is waited for.
    void stream_packets(std::span<const std::byte> bytes) override {
        std::ranges::copy(bytes, block_.begin());
        glBindBufferBase(GL_UNIFORM_BUFFER, packet_uniforms_binding, packets_.name());
        glBufferData(GL_UNIFORM_BUFFER, std::ssize(block_), block_.data(), GL_STREAM_DRAW);
    }

private:
    Buffer packets_;
    std::array<std::byte, webgl_streamed_packets * RecordTable::record_bytes> block_{};
};

}  // namespace

std::unique_ptr<GlPath> make_webgl_path() {
    return std::make_unique<WebGlPath>();
}

}  // namespace fieldstone::render
