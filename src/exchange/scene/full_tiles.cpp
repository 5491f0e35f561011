#include "exchange/scene/full_tiles.h"

#include "exchange/scene/painted_surface.h"
#include "exchange/scene/tile_extras.h"
#include "jobs/parallel.h"

namespace fieldstone::exchange::scene {
namespace {

/// Takes the water out of a section.
SectionMesh take_water(SectionMesh& section) {
    SectionMesh water;
    if (auto patch = section.patches.extract(Material::of(blocks::water, Face::pos_y))) {
        water.patches.insert(std::move(patch));
    }
    return water;
}

/// Makes the extras of a tile from its sections, a few large pieces at a time.
class ExtrasWriter {
public:
    ExtrasWriter(const ExportJob& job, SceneOutput& output, std::string place)
        : job_(job),
          output_(output),
          place_(std::move(place)),
          tolerance_(slight_tolerance(job.options.detail.value_or(1))) {}

    [[nodiscard]] Commit encode(const SectionMesh& section) {
        return [this, mesh = LayeredMesh::of(section, 0, job_.options.is_smooth)] { add(mesh); };
    }

    void flush() {
        jobs::parallel_for_in_order(
            job_.options.threads, pieces_.size(), [] { return 0; },
            [&](int /*worker*/, std::size_t i) {
                pieces_[i].weld();
                pieces_[i].merge_faces_of_blocks(job_.options.is_smooth);
                return TileExtras::of(job_, std::move(pieces_[i]), tolerance_);
            },
            [&](TileExtras extras) { std::move(extras).add_to(output_, place_, job_.options); });
        pieces_.clear();
    }

private:
    void add(const LayeredMesh& section) {
        constexpr std::size_t triangles_in_piece = 200'000;
        constexpr std::size_t most_pieces = 6;
        if (pieces_.empty() || pieces_.back().size() >= triangles_in_piece) {
            if (pieces_.size() == most_pieces) {
                flush();
            }
            pieces_.emplace_back();
        }
        pieces_.back().append(section);
    }

    const ExportJob& job_;
    SceneOutput& output_;
    std::string place_;
    double tolerance_;
    std::vector<LayeredMesh> pieces_;
};

}  // namespace

std::uint64_t steps_for_full_tiles(const ExportOptions& options, glm::ivec3 sections) {
    return count_of(sections) * steps_in_section(options) * (TileExtras::are_wanted(options) ? 2 : 1);
}

void write_full_tiles(const ExportJob& job, const Tiling& tiling, SceneOutput& output) {
    const double detail = job.options.detail.value_or(1);
    const auto surface = make_scene_surface(job, {.detail = detail});
    const auto for_extras = make_scene_surface(job, {.detail = detail, .is_for_simplifying = true});
    for (std::uint32_t tile = 0; tile < tiling.count(); ++tile) {
        const auto mesh_tile = [&](const Surface& source, const SectionEncoder& encode) {
            for_each_batch(tiling.sections_of(tile),
                           [&](const Batch& batch) { source.mesh(batch, job.options.threads, encode); });
        };
        const std::string place = tiling.name_of(tile);
        const SceneObject ground = ground_object(place, 0, job.options);
        const SceneObject water = object_in("Water", place);
        mesh_tile(*surface, [&](SectionMesh section) -> Commit {
            Commit add_water = output.encode(water, take_water(section));
            return [add_ground = output.encode(ground, section), add_water = std::move(add_water)] {
                add_ground();
                add_water();
            };
        });
        output.end_objects();
        if (TileExtras::are_wanted(job.options)) {
            ExtrasWriter extras(job, output, place);
            mesh_tile(*for_extras, [&](const SectionMesh& section) { return extras.encode(section); });
            extras.flush();
            output.end_objects();
        }
    }
}

}  // namespace fieldstone::exchange::scene
