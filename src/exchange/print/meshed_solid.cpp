#include "exchange/print/meshed_solid.h"

#include <cmath>

#include <fmt/format.h>

#include "base/text.h"
#include "exchange/print/print_frame.h"
#include "exchange/surface/streaming.h"
#include "terrain/formulas/formula_terrain.h"

namespace fieldstone::exchange {
namespace {

/// A solid that is simplified has to fit in memory first. Every format holds so many triangles.
constexpr std::uint64_t most_triangles_to_simplify = 25'000'000;

class SolidMesher {
public:
    SolidMesher(const ExportJob& job, const formats::FileFormat& format)
        : job_(job),
          detail_(job.options.detail.value_or(1)),
          has_colours_(format.print.has_colours),
          name_(std::string(format.extension) + " file") {
        const bool has_budget = job.options.triangles.has_value();
        const std::uint64_t most = has_budget ? most_triangles_to_simplify : format.print.most_triangles;
        const std::uint64_t bytes = SolidSpool::triangle_bytes + (has_budget ? 0 : format.print.triangle_bytes);
        limit_ = counted(most, "triangle") + (has_budget ? " before they are simplified" : "");
        limits_ = {.name = name_,
                   .purpose = Purpose::printing,
                   .triangle_bytes = bytes,
                   .most_bytes = most * bytes,
                   .limit = limit_};
        require_short_sides(job, limits_, job.options.is_smooth);
    }

    SolidMesher(const SolidMesher&) = delete;
    SolidMesher& operator=(const SolidMesher&) = delete;

    /// What the longest side will be with the wall, judged by the surface without it.
    [[nodiscard]] double guess_longest_side() {
        const auto surface = make_smooth_surface(job_, {.detail = detail_, .has_bulges = false});
        announce(*surface, 4);
        const glm::vec3 box = dimensions_of(job_.region.box);
        Aabb solid;
        Aabb uncut;  // without what lies in the faces of the box
        stream_surface(job_, limits_, *surface, [&](const formats::Patches& patches) -> Commit {
            const SolidPart part = solid_part_of(patches, false);
            std::array<Aabb, 2> bounds;
            for (std::size_t triangle = 0; triangle < part.triangles(); ++triangle) {
                const SolidFacet facet = part.facet(triangle);
                bounds[facet.lies_on_box(box) ? 1 : 0].add(facet.bounds());
            }
            return [&, bounds] {
                uncut.add(bounds[0]);
                solid.add(bounds[0]);
                solid.add(bounds[1]);
            };
        });
        if (uncut.is_empty()) {
            return Aabb{glm::vec3(0), box}.longest_side();
        }
        const bool is_open = glm::any(glm::equal(uncut.low, glm::vec3(0))) || glm::any(glm::equal(uncut.high, box));
        return is_open && formulas_of(job_.region).is_surface ? longest_side_of_sheet(job_, uncut)
                                                              : solid.longest_side();
    }

    /// Raises the detail if an object so many blocks long is too coarse to be enlarged. Returns whether it did.
    bool refine_for(double longest_side) {
        constexpr double fewest_cells = 24;         // along the object
        constexpr double most_cells_in_box = 2048;  // more take long to search, even where they are empty
        constexpr double most_detail = 16;
        if (!job_.options.is_smooth || !job_.options.fit || job_.options.detail) {
            return false;
        }
        const double box = Aabb{glm::vec3(0), dimensions_of(job_.region.box)}.longest_side();
        const double before = detail_;
        while (longest_side * detail_ < fewest_cells && detail_ < most_detail &&
               2 * detail_ * box <= most_cells_in_box) {
            detail_ *= 2;
        }
        return detail_ != before;
    }

    /// `wall` is in blocks.
    [[nodiscard]] MeshedSolid mesh(double wall) {
        const SmoothOptions smooth{.detail = detail_, .has_colours = has_colours_, .wall = wall};
        const auto surface =
            job_.options.is_smooth ? make_smooth_surface(job_, smooth) : make_block_surface(job_, Purpose::printing);
        announce(*surface, 1);

        MeshedSolid solid{.spool = std::make_unique<SolidSpool>(job_), .detail = detail_};
        const float gap = finest_detail(job_.region.box);
        PieceFinder finder;
        const Tally total = stream_surface(job_, limits_, *surface, [&](const formats::Patches& patches) -> Commit {
            return [&, surveyed = SurveyedPart(solid_part_of(patches, has_colours_), gap)]() mutable {
                if (surveyed.part.triangles() > 0) {
                    finder.add(surveyed);
                    solid.spool->add(surveyed.part);
                }
            };
        });
        if (total.triangles == 0 && total.approximations.has_left_out_blocks) {
            throw Error("the box is empty but for water or plants, so there is nothing to print");
        }
        if (total.triangles == 0) {
            refuse_empty_box();
        }
        solid.notes = notes_on(job_, total.approximations);
        if (detail_ != job_.options.detail.value_or(1)) {
            solid.notes.push_back(
                fmt::format("the object is only a few blocks long, so it was made with a detail of {}", detail_));
        }
        solid.pieces = finder.finish(std::bind_front(&SolidSpool::read, solid.spool.get()), gap);
        choose_pieces(solid);
        return solid;
    }

private:
    /// Announces the steps of a pass, as one of so many equal ones, and refuses a surface that is too large.
    void announce(const Surface& surface, int passes) {
        const std::uint64_t steps = count_of(surface.sections()) + sampled_sections(surface);
        job_.progress.expect(
            static_cast<std::uint64_t>(static_cast<double>(steps_ + passes * steps) / share_of_meshing));
        steps_ += steps;
        check_by_sample(job_, limits_, surface);
    }

    void choose_pieces(MeshedSolid& solid) const {
        if (job_.options.drops_loose_pieces && solid.pieces.measures.size() > 1) {
            solid.only_piece = solid.pieces.largest();
            solid.kept = solid.pieces.measures[*solid.only_piece];
            return;
        }
        for (const SolidMeasures& piece : solid.pieces.measures) {
            solid.kept.add(piece);
        }
    }

    const ExportJob& job_;
    double detail_;
    bool has_colours_;
    std::string name_;
    std::string limit_;
    formats::MeshFormat limits_;
    std::uint64_t steps_ = 0;
};

}  // namespace

void MeshedSolid::read(const SolidVisitor& visit) const {
    if (!only_piece) {
        return spool->read(visit);
    }
    spool->read([&](const SolidPart& part) {
        const SolidPart wanted = components_among(
            part, [&](std::uint32_t component) { return pieces.of_components[component] == only_piece; });
        if (wanted.triangles() > 0) {
            visit(wanted);
        }
    });
}

MeshedSolid mesh_solid(const ExportJob& job, const formats::FileFormat& format) {
    SolidMesher mesher(job, format);
    if (!job.options.wall || !job.options.fit) {
        const double wall = job.options.wall.value_or(0) / job.options.millimetres;
        MeshedSolid solid = mesher.mesh(wall);
        Aabb bounds;  // with the pieces that are dropped, since they are meshed too
        for (const SolidMeasures& piece : solid.pieces.measures) {
            bounds.add(piece.bounds);
        }
        return mesher.refine_for(bounds.longest_side()) ? mesher.mesh(wall) : std::move(solid);
    }
    // The wall in blocks follows from the object's size, which may depend on the wall.
    constexpr double tolerance = 0.02;
    constexpr int most_passes = 4;
    double longest = mesher.guess_longest_side();
    if (mesher.refine_for(longest)) {
        longest = mesher.guess_longest_side();
    }
    for (int pass = 1;; ++pass) {
        MeshedSolid solid = mesher.mesh(wall_in_blocks(job.options, longest));
        const double thickness = longest / solid.kept.bounds.longest_side();  // as a share of what was asked for
        if (std::abs(thickness - 1) <= tolerance) {
            return solid;
        }
        if (pass == most_passes) {
            solid.notes.push_back(fmt::format("the wall is {:.2f} mm, since the object's size changes with the wall",
                                              thickness * *job.options.wall));
            return solid;
        }
        longest = solid.kept.bounds.longest_side();
    }
}

}  // namespace fieldstone::exchange
