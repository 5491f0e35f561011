#include <algorithm>
#include <vector>

#include "render/gl_path.h"
#include "render/upload_ring.h"

namespace fieldstone::render {
namespace {

class Gl45Path final : public GlPath {
public:
    [[nodiscard]] std::string_view name() const override { return "OpenGL 4.5"; }

    void upload(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) override {
        glCopyNamedBufferSubData(ring_.buffer().name(), buffer.name(), static_cast<GLintptr>(ring_.write(bytes)),
                                 static_cast<GLintptr>(offset), std::ssize(bytes));
    }

    std::size_t draw(std::span<const QuadRun> runs) override {
        constexpr std::size_t most_runs = largest_upload / sizeof(DrawRecord);
        std::size_t calls = 0;
        for (std::size_t first = 0; first < runs.size(); first += most_runs, ++calls) {
            multi_draw(runs.subspan(first, std::min(most_runs, runs.size() - first)));
        }
        return calls;
    }

private:
    void multi_draw(std::span<const QuadRun> runs) {
        records_.clear();
        for (const QuadRun& run : runs) {
            const auto number = static_cast<GLuint>(records_.size());
            records_.push_back({run.count * indices_per_quad, 1, 0, 0, number, run.cube, run.first});
        }
        draw_records(ring_.buffer(), ring_.write(std::as_bytes(std::span(records_))), records_.size());
    }

    UploadRing ring_{largest_upload};
    std::vector<DrawRecord> records_;
};

}  // namespace

void draw_records(const Buffer& buffer, std::size_t offset, std::size_t count) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    for (const GLuint attribute : {cube_attribute, first_quad_attribute}) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
    glVertexAttribIPointer(first_quad_attribute, 1, GL_UNSIGNED_INT, sizeof(DrawRecord),
                           buffer_offset(offset + offsetof(DrawRecord, first_quad)));
    glVertexAttribPointer(cube_attribute, 4, GL_FLOAT, GL_FALSE, sizeof(DrawRecord),
                          buffer_offset(offset + offsetof(DrawRecord, cube)));
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer.name());
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, buffer_offset(offset), static_cast<GLsizei>(count),
                                sizeof(DrawRecord));
}

std::unique_ptr<GlPath> make_gl45_path() {
    return std::make_unique<Gl45Path>();
}

}  // namespace fieldstone::render
