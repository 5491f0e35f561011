#include "base/box_geometry.h"
#include "exchange/smooth/smooth_section.h"
#include "jobs/parallel.h"

namespace fieldstone::exchange {
namespace {

class SmoothSurface final : public Surface {
public:
    SmoothSurface(const ExportJob& job, Purpose purpose)
        : job_(job), size_(dimensions_of(job.region.box)), purpose_(purpose) {}

    /// There is one more cube than there are blocks.
    [[nodiscard]] glm::ivec3 sections() const override { return size_ / SmoothSection::own_cubes + 1; }

    [[nodiscard]] glm::dvec3 section_corner(glm::ivec3 section) const override {
        return glm::dvec3(section * SmoothSection::own_cubes) - 0.5;
    }

    void mesh(const Batch& batch, int threads, const SectionEncoder& encode) const override {
        const auto make_shape = [&] { return std::make_unique<TrueShape>(job_.region); };
        std::vector<std::vector<SmoothSection>> columns(batch.size.x * batch.size.z);
        jobs::parallel_for(threads, columns.size(), make_shape, [&](const auto& shape, std::size_t i) {
            const auto column = static_cast<int>(i);
            const glm::ivec3 lowest = batch.first + glm::ivec3(column % batch.size.x, 0, column / batch.size.x);
            columns[i] = sample_column(*shape, lowest, batch.size.y);
        });

        std::vector<const SmoothSection*> wanted;
        for (const std::vector<SmoothSection>& column : columns) {
            for (const SmoothSection& section : column) {
                wanted.push_back(&section);
            }
        }
        jobs::parallel_for_in_order(
            threads, wanted.size(), make_shape,
            [&](const auto& shape, std::size_t i) {
                job_.progress.advance();
                return encode(smooth_faces(*wanted[i], *shape, job_.region.box, purpose_));
            },
            [](const Commit& commit) { commit(); });
    }

private:
    /// Samples `count` sections above each other, and returns the sections that may have faces.
    [[nodiscard]] std::vector<SmoothSection> sample_column(TrueShape& shape, glm::ivec3 lowest, int count) const {
        SmoothSection section;
        for (int axis = 0; axis < 3; ++axis) {
            section.planes[axis] = SmoothSection::planes_of(lowest[axis], size_[axis]);
        }
        const auto blocks_up_to = [&](double top) {
            return Box{shape.block_at(section.point_at({0, 0, 0})),
                       shape.block_at({section.planes[0].back(), top, section.planes[2].back()})};
        };
        const NearbyEdits edits(job_.region.edits.get(),
                                blocks_up_to(SmoothSection::planes_of(lowest.y + count - 1, size_.y).back()));
        shape.bind_grid(section.planes[0], section.planes[2]);

        std::vector<SmoothSection> wanted;
        for (int y = lowest.y; y < lowest.y + count; ++y) {
            section.planes[1] = SmoothSection::planes_of(y, size_.y);
            section.edits = edits.within(blocks_up_to(section.planes[1].back()));
            section.solid = shape.sample_grid(section.planes[1], section.edits);
            may_have_faces(section) ? wanted.push_back(section) : job_.progress.advance();
        }
        return wanted;
    }

    [[nodiscard]] bool may_have_faces(const SmoothSection& section) const {
        RowMask in_any = 0;
        RowMask in_all = full_row;
        for (const RowMask row : section.solid) {
            in_any |= row;
            in_all &= row;
        }
        bool reaches_a_face = false;
        for (int axis = 0; axis < 3; ++axis) {
            reaches_a_face |= section.planes[axis].front() == 0 || section.planes[axis].back() == size_[axis];
        }
        return in_any != 0 && (in_all != full_row || reaches_a_face);
    }

    const ExportJob& job_;
    glm::ivec3 size_;
    Purpose purpose_;
};

}  // namespace

std::unique_ptr<Surface> make_smooth_surface(const ExportJob& job, const SmoothOptions& options) {
    return std::make_unique<SmoothSurface>(job, options.has_colours ? Purpose::viewing : Purpose::printing);
}

}  // namespace fieldstone::exchange
