#include "formula/compile/graph.h"

#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "formula/kernels/kernels.h"

namespace fieldstone::formula {

NodeId Graph::constant(double value) {
    return intern({.constant = value});
}

NodeId Graph::source(Op op) {
    constexpr Inputs all_axes = input::x | input::y | input::z;
    switch (op) {
        case Op::x: return intern({.op = op, .inputs = input::x});
        case Op::y: return intern({.op = op, .inputs = input::y});
        case Op::z: return intern({.op = op, .inputs = input::z});
        default: return intern({.op = op, .inputs = all_axes | input::depth});
    }
}

NodeId Graph::operation(Op op, std::initializer_list<NodeId> operands, Noise noise) {
    Node node{.op = op, .noise = noise};
    node.operands.fill(*operands.begin());
    for (const NodeId operand : operands) {
        node.operands[node.arity++] = operand;
        node.inputs |= nodes_[operand].inputs;
    }
    if (gives_bundle(op)) {  // a bundle is always a whole layer, and so is never folded
        node.inputs |= input::x | input::z | (op == Op::gullies ? input::gullies : 0);
    }
    const std::optional<NodeId> simpler = simplified(node);
    return simpler ? *simpler : intern(node);
}

NodeId Graph::lattice(NodeId sampled, double spacing) {
    if (value_of(sampled)) {
        return sampled;
    }
    const auto inputs = static_cast<Inputs>(nodes_[sampled].inputs | input::x | input::z | input::lattice);
    return intern({.op = Op::lattice, .inputs = inputs, .operands = {sampled}, .constant = spacing});
}

NodeId Graph::image(const PictureRef& picture, NodeId x, NodeId z) {
    if (value_of(x) && value_of(z)) {
        return constant(picture->at(nodes_[x].constant, nodes_[z].constant));
    }
    const auto index = std::ranges::find(pictures_, picture) - pictures_.begin();
    if (index == std::ssize(pictures_)) {
        pictures_.push_back(picture);
    }
    return intern({.op = Op::image,
                   .arity = 2,
                   .inputs = static_cast<Inputs>(nodes_[x].inputs | nodes_[z].inputs),
                   .operands = {x, z, x},
                   .constant = static_cast<double>(index)});
}

NodeId Graph::part(NodeId bundle, int index) {
    return intern({.op = Op::part,
                   .arity = 1,
                   .inputs = nodes_[bundle].inputs,
                   .operands = {bundle, bundle, bundle},
                   .constant = static_cast<double>(index)});
}

std::size_t Graph::add_drainage(Drainage drainage) {
    const auto equal = std::ranges::find_if(drainages_, [&](const Drainage& other) {
        return other.height == drainage.height && other.sea == drainage.sea && other.size == drainage.size &&
               other.settings == drainage.settings;
    });
    const auto index = static_cast<std::size_t>(equal - drainages_.begin());
    if (index == drainages_.size()) {
        drainage.network = std::make_shared<RiverNetwork>(drainage.settings);
        drainages_.push_back(std::move(drainage));
    }
    return index;
}

NodeId Graph::drain(std::size_t drainage, const std::array<NodeId, 3>& operands) {
    Node node{.op = Op::drain,
              .arity = 3,
              .inputs = input::x | input::z | input::drainage,
              .operands = operands,
              .constant = static_cast<double>(drainage)};
    for (const NodeId operand : operands) {
        node.inputs |= nodes_[operand].inputs;
    }
    return intern(node);
}

std::optional<double> Graph::value_of(NodeId id) const {
    return nodes_[id].op == Op::constant ? std::optional(nodes_[id].constant) : std::nullopt;
}

/// Only rewrites that keep every bit are allowed: `a * 0` is NaN for some `a`, and `(a + 1) + 2` is not `a + 3`.
std::optional<NodeId> Graph::simplified(const Node& node) {
    const auto [a, b, c] = node.operands;
    if (node.inputs == 0) {
        return constant(apply(node.op, node.noise, {nodes_[a].constant, nodes_[b].constant, nodes_[c].constant}));
    }
    if (node.op == Op::select && value_of(a)) {
        return value_of(a) == 0.0 ? c : b;
    }
    const bool is_scaling = node.op == Op::multiply || node.op == Op::divide;
    const bool is_shifting = node.op == Op::add || node.op == Op::subtract;
    if ((is_scaling && value_of(b) == 1.0) || (is_shifting && value_of(b) == 0.0)) {
        return a;
    }
    if ((node.op == Op::multiply && value_of(a) == 1.0) || (node.op == Op::add && value_of(a) == 0.0)) {
        return b;
    }
    return std::nullopt;
}

NodeId Graph::intern(const Node& node) {
    const auto [entry, is_new] = ids_.try_emplace(node, static_cast<NodeId>(nodes_.size()));
    if (is_new) {
        nodes_.push_back(node);
    }
    return entry->second;
}

std::size_t Graph::Identity::operator()(const Node& node) const {
    return static_cast<std::size_t>(hash_of(std::bit_cast<std::uint64_t>(node.constant), node.op, node.operands[0],
                                            node.operands[1], node.operands[2], node.noise.seed));
}

bool Graph::Identity::operator()(const Node& a, const Node& b) const {
    return a.op == b.op && a.operands == b.operands && a.noise == b.noise &&
           std::bit_cast<std::uint64_t>(a.constant) == std::bit_cast<std::uint64_t>(b.constant);
}

}  // namespace fieldstone::formula
