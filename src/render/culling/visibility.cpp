#include "render/culling/visibility.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "mesh/far/far_forms.h"

namespace fieldstone::render {
namespace {

/// A chunk with no mesh is empty, not loaded yet, or deep in solid ground where no opening leads.
constexpr mesh::Regions all_open{{mesh::whole_chunk}, 1};

}  // namespace

std::span<const VisibleMesh> PortalCuller::find(const View& view, const MeshPool& pool, int full_view,
                                                Selections selections, const std::optional<mesh::Region>& around_eye) {
    for (const Visit& visit : visits_) {
        visit_number(visit.offset) = 0;
    }
    visits_.clear();
    visible_.clear();
    has_walls_ = around_eye.has_value();
    selections_ = selections;
    // The levels were laid out around a point near the eye, and a fade keeps chunks that lie one chunk further out.
    const int leeway = chunk_size / 2 + (selections[0] != selections[1] ? chunk_size : 0);
    distance_ = std::min(view.distance, static_cast<float>(full_view + leeway));
    reach_ = static_cast<int>(distance_) / chunk_size + 2;
    visit_numbers_.resize(static_cast<std::size_t>(2 * reach_ + 1) * (2 * reach_ + 1) * (2 * reach_ + 1));

    const mesh::Regions first_regions{{around_eye.value_or(mesh::whole_chunk)}, 1};
    if (Visit* const first = reach(view, pool, {0, 0, 0})) {
        first->regions = &first_regions;
        first->windows[0] = {glm::vec2(-1), glm::vec2(1)};
    }

    // A line of sight never turns back on any axis. So a breadth-first walk has followed all the ways into a
    // chunk before it leaves that chunk, and visits each chunk once.
    for (std::size_t index = 0; index < visits_.size(); ++index) {
        if (visits_[index].mesh) {
            visible_.push_back({visits_[index].mesh, visits_[index].origin});
        }
        for (const Face face : all_faces) {
            if (visits_[index].offset[axis_of(face)] * normal_of(face)[axis_of(face)] >= 0) {
                leave(view, pool, index, face);
            }
        }
    }
    return visible_;
}

void PortalCuller::leave(const View& view, const MeshPool& pool, std::size_t from, Face face) {
    for (int region = 0; region < visits_[from].regions->count; ++region) {
        const Visit& here = visits_[from];
        const mesh::Opening opening = here.regions->list[region][index_of(face)];
        if (here.windows[region].is_empty() || opening.is_empty()) {
            continue;
        }
        const ScreenRect portal = window_through(view, here.origin, face, opening);
        const ScreenRect window{glm::max(portal.low, here.windows[region].low),
                                glm::min(portal.high, here.windows[region].high)};
        Visit* const next = window.is_empty() ? nullptr : reach(view, pool, here.offset + normal_of(face));
        for (int beyond = 0; next && beyond < next->regions->count; ++beyond) {
            if (next->regions->list[beyond][index_of(opposite(face))].overlaps(opening)) {
                ScreenRect& joined = next->windows[beyond];
                joined = {glm::min(joined.low, window.low), glm::max(joined.high, window.high)};
            }
        }
    }
}

/// The chunk's visit, begun if this is the first way into it; null beyond the view distance.
PortalCuller::Visit* PortalCuller::reach(const View& view, const MeshPool& pool, glm::ivec3 offset) {
    std::uint32_t& number = visit_number(offset);
    if (number == 0) {
        const ChunkPos position = chunk_of(view.block) + offset;
        const glm::vec3 origin = view.relative(origin_of(position));
        if (!(glm::distance(view.eye, glm::clamp(view.eye, origin, origin + float{chunk_size})) < distance_)) {
            return nullptr;
        }
        const bool is_in_first = selections_[0]->has_chunk(position);
        const bool is_fading = selections_[0] != selections_[1] && selections_[1]->has_chunk(position) != is_in_first;
        const PooledChunk* const chunk = is_in_first || is_fading ? pool.find(position) : nullptr;
        visits_.push_back({offset, origin, chunk != nullptr ? &chunk->mesh : nullptr,
                           chunk != nullptr && has_walls_ && !is_fading ? &chunk->regions : &all_open});
        number = static_cast<std::uint32_t>(visits_.size());
    }
    return &visits_[number - 1];
}

std::uint32_t& PortalCuller::visit_number(glm::ivec3 offset) {
    const glm::ivec3 at = offset + reach_;
    return visit_numbers_[(at.y * (2 * reach_ + 1) + at.z) * (2 * reach_ + 1) + at.x];
}

/// The part of the screen that an opening covers, rounded outwards.
PortalCuller::ScreenRect PortalCuller::window_through(const View& view, glm::vec3 origin, Face face,
                                                      mesh::Opening opening) {
    constexpr float margin = 0.004f;
    constexpr float nearest = 1e-3f;
    const glm::vec3 side = origin - view.eye + glm::vec3(glm::max(normal_of(face), 0) * chunk_size);
    if (std::abs(side[axis_of(face)]) < 4 * nearest) {
        return {glm::vec2(-1), glm::vec2(1)};  // the eye is all but in the opening's plane
    }
    const glm::vec4 first = view.to_clip * glm::vec4(side, 1);
    const glm::vec4 along_u = view.to_clip * glm::vec4(mesh::u_of(face), 0);
    const glm::vec4 along_v = view.to_clip * glm::vec4(mesh::v_of(face), 0);
    const auto corner = [&](int u, int v) {
        return first + along_u * static_cast<float>(u) + along_v * static_cast<float>(v);
    };
    const std::array corners{corner(opening.first_u, opening.first_v), corner(opening.end_u, opening.first_v),
                             corner(opening.end_u, opening.end_v), corner(opening.first_u, opening.end_v)};

    // Clip the outline to what is in front of the eye, and bound the rest.
    ScreenRect window{glm::vec2(2), glm::vec2(-2)};
    const auto include = [&](glm::vec4 clip, float depth) {
        const glm::vec2 point = glm::vec2(clip) / depth;
        window = {glm::min(window.low, point - margin), glm::max(window.high, point + margin)};
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec4 a = corners[i];
        const glm::vec4 b = corners[(i + 1) % corners.size()];
        if (a.w >= nearest) {
            include(a, a.w);
        }
        if ((a.w >= nearest) != (b.w >= nearest)) {
            include(glm::mix(a, b, (nearest - a.w) / (b.w - a.w)), nearest);
        }
    }
    return window;
}

void find_bricks(const View& view, const MeshPool& pool, const world::LodSelection& selection,
                 std::vector<VisibleMesh>& visible) {
    visible.clear();
    const auto may_see_with_trees = [&](BlockPos corner, glm::vec3 size, int level) {
        const float stride = level > 1 && level <= mesh::Crown::last_level ? static_cast<float>(1 << level) : 0;
        const glm::vec3 sideways = glm::vec3(3, 0, 3) * stride;
        return view.may_see(view.relative(corner) - sideways, size + 2.0f * sideways + glm::vec3(0, 10 * stride, 0));
    };
    const auto may_see = [&](TilePos tile, Extent storeys) {
        return may_see_with_trees(tile.corner_of({0, 0}, storeys.low * tile.width()),
                                  glm::vec3(1, storeys.size(), 1) * static_cast<float>(tile.width()), tile.level);
    };
    for (const auto& [id, origin, level, caps] : selection.bricks(may_see)) {
        if (may_see_with_trees(origin, glm::vec3(static_cast<float>(mesh::side_at(level))), level)) {
            visible.push_back({&pool.brick(id), view.relative(origin), caps});
        }
    }
}

}  // namespace fieldstone::render
