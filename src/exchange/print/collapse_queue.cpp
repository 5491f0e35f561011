#include "exchange/print/collapse_queue.h"

#include <algorithm>
#include <queue>
#include <tuple>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "exchange/print/editable_solid.h"

namespace fieldstone::exchange {
namespace {

class CollapseQueue {
public:
    CollapseQueue(const Submesh& mesh, const std::vector<bool>& is_pinned, double least_height)
        : mesh_(mesh), is_pinned_(is_pinned), solid_(mesh, least_height), versions_(mesh.positions.size()) {}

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

    /// For a move of the vertex, it sums each triangle's area times the square of the move across its plane.
    [[nodiscard]] glm::dmat3 quadric_at(std::uint32_t vertex) const {
        glm::dmat3 quadric(0);
        for (const Fans::Blade& blade : solid_.around(vertex)) {
            const SolidFacet facet = facet_of(mesh_.positions, {vertex, blade.next, blade.previous});
            quadric += glm::outerProduct(facet.normal(), facet.area());
        }
        return quadric;
    }

    /// On a flat face, where no collapse has an error, the short edges go first.
    [[nodiscard]] static double cost_of(const glm::dmat3& quadric, glm::dvec3 move) {
        constexpr double weight_of_length = 1e-9;
        const double squared_length = glm::dot(move, move);
        return glm::dot(move, quadric * move) + weight_of_length * squared_length * squared_length;
    }

    /// Queues a vertex's cheapest collapse, or the next after one that was refused, in place of its earlier ones.
    void offer(std::uint32_t vertex, const Candidate* refused = nullptr) {
        if (is_pinned_[mesh_.origins[vertex]]) {
            return;
        }
        const std::uint32_t version = ++versions_[vertex];
        const glm::dmat3 quadric = quadric_at(vertex);
        std::optional<Candidate> best;
        for (const Fans::Blade& blade : solid_.around(vertex)) {
            const glm::dvec3 move = glm::dvec3(mesh_.positions[blade.next]) - glm::dvec3(mesh_.positions[vertex]);
            const Candidate candidate{cost_of(quadric, move), vertex, blade.next, version};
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
