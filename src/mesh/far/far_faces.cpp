#include "mesh/far/far_faces.h"

#include "base/wide_vectors.h"
#include "light/chunk_light.h"
#include "mesh/far/far_trees.h"

namespace fieldstone::mesh {

/// The rectangles come in the order of their places along the axis, so each can join only those that end at its start.
template <int Axis>
void FarRects::merge_along() {
    constexpr int across = 2 - Axis;
    constexpr int cells = BrickGrid::cells;
    std::array<std::uint32_t, std::size_t{cells} * (cells + 1)> ending{};  // the first link for each line and end
    links_.resize(std::max(links_.size(), rects_.size() + 1));
    std::uint32_t kept = 0;
    std::uint32_t last_link = 0;
    for (const FaceRect& rect : rects_) {
        const int start = rect.low[Axis] % cells * cells + rect.low[across] % cells;
        const int end = start + (rect.high[Axis] - rect.low[Axis]) * cells;
        if (!rect.look.lifts.is_level_along(Axis)) {
            rects_[kept++] = rect;
            continue;
        }
        const auto fits = [&](const FaceRect& other) {
            return other.low.y == rect.low.y && other.high.y == rect.high.y &&
                   other.high[across] == rect.high[across] && other.look == rect.look;
        };
        std::uint32_t link = ending[start];
        while (link != 0 && !fits(rects_[links_[link].rect])) {
            link = links_[link].next;
        }
        const std::uint32_t index = link != 0 ? links_[link].rect : kept++;
        if (link != 0) {
            rects_[index].high[Axis] = rect.high[Axis];
        } else {
            rects_[index] = rect;
        }
        links_[++last_link] = {index, ending[end]};
        ending[end] = last_link;
    }
    rects_.resize(kept);
}

void FarRects::merge(Face face) {
    if (rects_.size() > 1) {
        axis_of(face) == 2 ? merge_along<0>() : merge_along<2>();
    }
}

void FarFaces::begin_tile(const FarColumns& columns, const FarLand& land, const FarLampLight& lamps,
                          Shortcuts shortcuts) {
    columns_ = &columns;
    land_ = &land;
    lamps_ = &lamps;
    lean_.prepare(columns, land, shortcuts);
}

Mesh FarFaces::take_mesh(const BrickGrid& brick) {
    origin_ = {brick.first.x, brick.heights.low, brick.first.y};
    Mesh mesh{.level = columns_->tile().level};
    std::size_t most_quads = 0;
    for (auto& of_sort : rects_) {
        for (const Face face : all_faces) {
            of_sort[index_of(face)].merge(face);
            most_quads += of_sort[index_of(face)].all().size();
        }
    }
    mesh.quads.reserve(most_quads + land_->trees().size() / 2);
    const auto end_group = [&](int group) {
        std::fill(mesh.starts.begin() + group + 1, mesh.starts.end(), mesh.quads.size());
    };
    for (const Face face : all_faces) {
        append(Sort::shown, face, mesh);
        end_group(opaque_group(face));
        if (foliage_group(face) == crown_group) {
            add_crowns(*columns_, *land_, *lamps_, brick.first, brick.heights, mesh.quads);
            end_group(crown_group);
        }
    }
    append(Sort::sloped, Face::pos_y, mesh);
    end_group(slope_group);
    std::ranges::for_each(all_faces, [&](Face face) { append(Sort::glass, face, mesh); });
    end_group(glass_group);
    std::ranges::for_each(all_faces, [&](Face face) { append(Sort::liquid, face, mesh); });
    end_group(liquid_group);
    for (const Face face : all_faces) {
        append(Sort::cap, face, mesh);
        end_group(cap_group(face));
    }
    make_clusters(mesh);
    return mesh;
}

void FarFaces::append(Sort sort, Face face, Mesh& mesh) {
    FarRects& rects = rects_of(sort, face);
    if (!rects.all().empty()) {
        with_wide_vectors([&] { append_quads(rects.all(), sort, face, mesh); });
        rects.clear();
    }
}

void FarFaces::append_quads(std::span<const FaceRect> rects, Sort sort, Face face, Mesh& mesh) const {
    for (const auto& [low, high, look] : rects) {
        const bool is_open_ground = look.sky_light == light::brightest && sort != Sort::liquid && sort != Sort::glass;
        const std::optional<glm::vec3> lean =
            is_open_ground || sort == Sort::sloped ? lean_.of(face, (low + high - 1) / 2) : std::nullopt;
        const Occlusion occlusion = lean ? forest_shade(*land_, mesh.level, low, high) : coarse_occlusion(face);
        Quad quad = Quad::distant(low - origin_, high - origin_, face, look.block.material(), occlusion, look.sky_light,
                                  lean.value_or(glm::vec3(0)));
        if (look.lifts != Lifts()) {
            lift_corners(quad, look.lifts);
        }
        quad.set_wet(look.is_wet != 0);
        quad.set_far_lamp_light(unpack_lamp_light(look.lamp_light));
        quad.set_cap(sort == Sort::cap);
        mesh.quads.push_back(quad);
    }
}

}  // namespace fieldstone::mesh
