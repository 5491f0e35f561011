#include "exchange/print/collapse_queue.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include "exchange/print/editable_solid.h"

namespace fieldstone::exchange {
namespace {

class CollapseQueue {
public:
    CollapseQueue(const Submesh& mesh, const std::vector<bool>& is_pinned, double least_height)
        : mesh_(mesh),
          is_pinned_(is_pinned),
          solid_(mesh, least_height),
          quadrics_(mesh.positions.size(), glm::dmat4(0)),
          versions_(mesh.positions.size()) {
        for (const CornerIds& corners : mesh.triangles) {
            const SolidFacet facet = facet_of(mesh.positions, corners);
            const glm::dvec4 plane(facet.normal(), -glm::dot(facet.normal(), facet[0]));
            // A weight of the whole area would make small features too cheap.
            const glm::dmat4 quadric = glm::outerProduct(plane, plane) * std::sqrt(glm::length(facet.area()));
            for (const std::uint32_t vertex : corners) {
                quadrics_[vertex] += quadric;
            }
        }
    }

    [[nodiscard]] const EditableSolid& solid() const { return solid_; }

    /// Offers every vertex again, since what stood in its way may have moved.
    void refill() {
        for (std::uint32_t vertex = 0; vertex < versions_.size(); ++vertex) {
            offer(vertex);
        }
    }

    /// Makes the cheapest collapse that the solid allows. Returns false if the queue has none.
    bool collapse_next() {
        while (!queue_.empty()) {
            const Candidate next = queue_.top();
            queue_.pop();
            if (next.version != versions_[next.from]) {
                continue;
            }
            if (!solid_.try_collapse(next.from, next.to)) {
                offer(next.from, &next);
                continue;
            }
            quadrics_[next.to] += quadrics_[next.from];
            offer(next.to);
            for (const Fans::Blade& blade : solid_.around(next.to)) {
                offer(blade.next);
            }
            return true;
        }
        return false;
    }

private:
    struct Candidate {
        double cost = 0;
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        std::uint32_t version = 0;  ///< of `from`

        bool operator>(const Candidate& other) const {
            return std::tie(cost, from, to) > std::tie(other.cost, other.from, other.to);
        }
    };

    /// On a flat face, where no collapse has an error, the short edges go first.
    [[nodiscard]] double cost_of(std::uint32_t from, std::uint32_t to) const {
        constexpr double weight_of_length = 1e-8;
        const glm::dvec4 point(mesh_.positions[to], 1);
        const double length = glm::distance(glm::dvec3(mesh_.positions[from]), glm::dvec3(point));
        return glm::dot(point, (quadrics_[from] + quadrics_[to]) * point) + weight_of_length * length * length * length;
    }

    /// Queues a vertex's cheapest collapse, or the next after one that was refused, in place of its earlier ones.
    void offer(std::uint32_t vertex, const Candidate* refused = nullptr) {
        if (is_pinned_[mesh_.origins[vertex]]) {
            return;
        }
        const std::uint32_t version = ++versions_[vertex];
        std::optional<Candidate> best;
        for (const Fans::Blade& blade : solid_.around(vertex)) {
            const Candidate candidate{cost_of(vertex, blade.next), vertex, blade.next, version};
            if ((refused == nullptr || candidate > *refused) && (!best || *best > candidate)) {
                best = candidate;
            }
        }
        if (best) {
            queue_.push(*best);
        }
    }

    const Submesh& mesh_;
    const std::vector<bool>& is_pinned_;
    EditableSolid solid_;
    std::vector<glm::dmat4> quadrics_;
    std::vector<std::uint32_t> versions_;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
};

}  // namespace

std::vector<CornerIds> collapse_cheapest_edges(const Submesh& mesh, const std::vector<bool>& is_pinned,
                                               const CollapseGoal& goal,
                                               const std::function<void(std::size_t)>& report) {
    constexpr std::size_t triangles_between_reports = 1024;
    CollapseQueue queue(mesh, is_pinned, goal.least_height);
    const EditableSolid& solid = queue.solid();
    for (std::size_t before = 0; solid.count() > goal.triangles && solid.count() != before;) {
        before = solid.count();
        queue.refill();
        while (solid.count() > goal.triangles && queue.collapse_next()) {
            if (solid.count() % triangles_between_reports < 2) {
                report(solid.count());
            }
        }
    }
    std::vector<CornerIds> left = solid.triangles();
    std::ranges::transform(left, left.begin(), std::bind_front(&Submesh::in_whole, &mesh));
    return left;
}

}  // namespace fieldstone::exchange
