#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "formula/drainage/river_network.h"
#include "formula/kernels/op.h"
#include "formula/kernels/picture.h"

namespace fieldstone::formula {

using NodeId = std::uint32_t;

/// What a value varies with, as a set of bits.
using Inputs = std::uint8_t;
namespace input {
inline constexpr Inputs x = 1;
inline constexpr Inputs y = 2;
inline constexpr Inputs z = 4;
inline constexpr Inputs depth = 8;
inline constexpr Inputs lattice = 16;   ///< marks values that are made with `Op::lattice`
inline constexpr Inputs drainage = 32;  ///< marks values that are made with `Op::drain`
inline constexpr Inputs gullies = 64;   ///< marks values that are made with `Op::gullies`
}  // namespace input

struct Node {
    Op op = Op::constant;
    std::uint8_t arity = 0;
    Inputs inputs = 0;
    std::array<NodeId, 3> operands{};
    double constant = 0;
    Noise noise;

    [[nodiscard]] bool varies_with(Inputs any) const { return (inputs & any) != 0; }
};

/// One use of `drain`. The copies of a graph, and the tapes made of them, share its network.
struct Drainage {
    NodeId height = 0;  ///< in cells above the sea
    double sea = 0;     ///< in the formula's units
    double size = 0;    ///< the length of a cell in the formula's units
    DrainageSettings settings;
    std::shared_ptr<RiverNetwork> network;
};

/// All the formulas of a recipe in single-assignment form. A node comes after its operands; equal nodes are stored
/// once; operations on constants are folded.
class Graph {
public:
    [[nodiscard]] NodeId constant(double value);

    /// The node of `Op::x`, `Op::y`, `Op::z` or `Op::depth`.
    [[nodiscard]] NodeId source(Op op);

    [[nodiscard]] NodeId operation(Op op, std::initializer_list<NodeId> operands, Noise noise = {});

    [[nodiscard]] NodeId lattice(NodeId sampled, double spacing);

    [[nodiscard]] NodeId image(const PictureRef& picture, NodeId x, NodeId z);

    [[nodiscard]] NodeId part(NodeId bundle, int index);

    /// Gives a drainage its network and its index, which are the same for equal ones.
    [[nodiscard]] std::size_t add_drainage(Drainage drainage);
    [[nodiscard]] NodeId drain(std::size_t drainage, const std::array<NodeId, 3>& operands);

    [[nodiscard]] const std::vector<Drainage>& drainages() const { return drainages_; }

    /// The drainage of a node of `Op::drain`.
    [[nodiscard]] const Drainage& drainage_of(NodeId id) const {
        return drainages_[static_cast<std::size_t>(nodes_[id].constant)];
    }

    /// The pictures that `Op::image` refers to.
    [[nodiscard]] const std::vector<PictureRef>& pictures() const { return pictures_; }

    [[nodiscard]] const Node& operator[](NodeId id) const { return nodes_[id]; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }

    /// The node's value, if it is the same everywhere.
    [[nodiscard]] std::optional<double> value_of(NodeId id) const;

    /// Calls `visit(id)` for the nodes that a root is made of, each after its operands, but stops at any that
    /// `is_done(id)`. A visit must make its node done, and may add nodes.
    template <typename IsDone, typename Visit>
    void visit_operands_first(NodeId root, IsDone is_done, Visit visit) const {
        for (std::vector<NodeId> path{root}; !path.empty();) {
            const NodeId id = path.back();
            const auto operands =
                std::span(nodes_[id].operands).first(nodes_[id].op == Op::lattice ? 1 : nodes_[id].arity);
            if (is_done(id)) {
                path.pop_back();
            } else if (const auto next = std::ranges::find_if_not(operands, is_done); next != operands.end()) {
                path.push_back(*next);
            } else {
                visit(id);
            }
        }
    }

private:
    struct Identity {
        std::size_t operator()(const Node& node) const;
        bool operator()(const Node& a, const Node& b) const;
    };

    [[nodiscard]] std::optional<NodeId> simplified(const Node& node);
    NodeId intern(const Node& node);

    std::vector<Node> nodes_;
    std::vector<PictureRef> pictures_;
    std::vector<Drainage> drainages_;
    std::unordered_map<Node, NodeId, Identity, Identity> ids_;
};

}  // namespace fieldstone::formula
