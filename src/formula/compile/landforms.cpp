#include "formula/compile/landforms.h"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "base/hash.h"
#include "formula/compile/elementary.h"
#include "formula/compile/substitution.h"

namespace fieldstone::formula::landforms {
namespace {

constexpr std::size_t most_drainages = 4;

/// What a call costs against a recipe's limit, in operations.
constexpr int cost_of_drain = 100;
constexpr int cost_of_gully_octave = 16;

// These keep the noise of landforms apart from that of every channel.
constexpr int meander_channel = -1;
constexpr int gully_channel = -3;

/// An optional argument that must be the same everywhere.
struct Option {
    int argument;
    std::string_view name;
    double usual;
    double low;
    double high;

    [[nodiscard]] double of(const Call& call) const {
        return call.count() > argument ? call.constant(argument, name, low, high) : usual;
    }
};

/// The size, in the formula's units, of a feature that is `usual` blocks wide unless the call says otherwise.
double size_of(const Call& call, int argument, double usual, double least) {
    const double block = call.context().axes.block;
    return Option{argument, "size", usual * block, least * block, 65'536 * block}.of(call);
}

Number height_of(const Call& call) {
    const Number height{call.graph(), call.number(0)};
    if (call.graph()[height.node].varies_with(input::y)) {
        call.fail(0, fmt::format("{} needs the height of the land, which cannot vary with {}; write y < {}(...)",
                                 call.name(), call.context().axes.is_z_up ? "z" : "y", call.name()));
    }
    return height;
}

/// The world's x and z, counted in lengths of `size` of the formula's units.
std::array<Number, 2> place_in(const Call& call, double size) {
    const Axes& axes = call.context().axes;
    return {Number{call.graph(), axes.nodes[0]} / size,
            Number{call.graph(), axes.nodes[axes.level_axis()]} / (axes.is_z_up ? -size : size)};
}

Number part(Graph& graph, NodeId bundle, int index) {
    return {graph, graph.part(bundle, index)};
}

/// The nodes of an operation that a term is made of. Those that only serve to measure a slope for `erode` are left out.
std::vector<NodeId> find_in(const Graph& graph, NodeId term, Op op) {
    const Inputs mark = op == Op::drain ? input::drainage : input::gullies;
    std::vector<NodeId> found;
    std::unordered_set<NodeId> seen{term};
    for (std::vector<NodeId> waiting{term}; !waiting.empty();) {
        const NodeId id = waiting.back();
        const Node& node = graph[id];
        waiting.pop_back();
        if (node.op == op) {
            found.push_back(id);
        } else if (node.op != Op::gullies && node.varies_with(mark)) {
            std::ranges::copy_if(std::span(node.operands).first(node.op == Op::lattice ? 1 : node.arity),
                                 std::back_inserter(waiting),
                                 [&](NodeId operand) { return seen.insert(operand).second; });
        }
    }
    return found;
}

/// The one use of `drain` or of `erode` that the call asks about.
NodeId subject_of(const Call& call, Op op) {
    const std::string_view maker = op == Op::drain ? "drain" : "erode";
    const std::vector<NodeId> found = find_in(call.graph(), call.number(0), op);
    if (found.empty()) {
        call.fail(0, fmt::format("{0} needs a height that was made with {1}, as in {0}({1}(h))", call.name(), maker));
    }
    if (found.size() > 1) {
        call.fail(
            0, fmt::format("this uses {} in several ways or places; give {} the term that has only the one it is about",
                           maker, call.name()));
    }
    return found[0];
}

/// Bends the straight streams of the network.
Number meander(const Call& call, const std::array<Number, 2>& place, int axis) {
    constexpr double frequency = 0.7;
    constexpr double amplitude = 0.24;
    const Noise noise{static_cast<std::uint32_t>(hash_of(call.seed(), meander_channel - axis)), 2, 2};
    const NodeId bends =
        call.graph().operation(Op::fbm, {(place[0] * frequency).node, (place[1] * frequency).node}, noise);
    return place.at(axis) + Number{call.graph(), bends} * amplitude;
}

/// Gullies end before they reach any water of the height that they are cut into, whose banks they would break.
Number spare_banks(const Call& call, Number strength, double size) {
    Graph& graph = call.graph();
    for (const NodeId drain : find_in(graph, call.number(0), Op::drain)) {
        const double fading = std::min(0.4 * size / graph.drainage_of(drain).size, double{farthest_water});
        const Number distance = part(graph, drain, drain_part::water_distance);
        strength.node = (strength * (distance / fading).with(Op::ease)).node;
    }
    return strength;
}

}  // namespace

Value drain(const Call& call) {
    Graph& graph = call.graph();
    const Number height = height_of(call);
    if (graph[height.node].varies_with(input::drainage)) {
        call.fail(0, "this height is drained already, and cannot be drained again");
    }
    const double sea = Option{1, "sea level", 0, -1e12, 1e12}.of(call);
    const double size = size_of(call, 2, 256, 16);
    const DrainageSettings settings{.seed = call.seed(),
                                    .cell = size / call.context().axes.block,
                                    .cut = static_cast<float>(Option{3, "cut", 1, 0, 10}.of(call)),
                                    .lakes = static_cast<float>(Option{4, "lakes", 0.5, 0, 1}.of(call)),
                                    .rain = static_cast<float>(Option{5, "rain", 1, 0, 10}.of(call))};
    call.spend(cost_of_drain);
    const NodeId above_sea = ((height - sea) / size).node;
    const std::size_t drainage = graph.add_drainage({above_sea, sea, size, settings});
    if (drainage >= most_drainages) {
        call.fail(fmt::format("a recipe is limited to {} different uses of drain", most_drainages));
    }
    const std::array place = place_in(call, size);
    const NodeId valleys =
        graph.drain(drainage, {meander(call, place, 0).node, meander(call, place, 1).node, above_sea});
    return {.node = (height + part(graph, valleys, drain_part::change) * size).node};
}

Value water_level(const Call& call) {
    const NodeId valleys = subject_of(call, Op::drain);
    const Drainage drainage = call.graph().drainage_of(valleys);
    return {.node = (part(call.graph(), valleys, drain_part::water_level) * drainage.size + drainage.sea).node};
}

Value river_distance(const Call& call) {
    const NodeId valleys = subject_of(call, Op::drain);
    const double size = call.graph().drainage_of(valleys).size;
    return {.node = (part(call.graph(), valleys, drain_part::water_distance) * size).node};
}

Value river_flow(const Call& call) {
    return {.node = call.graph().part(subject_of(call, Op::drain), drain_part::flow)};
}

Value erode(const Call& call) {
    Graph& graph = call.graph();
    const Number height = height_of(call);
    const Number strength{graph, call.count() > 1 ? call.number(1) : graph.constant(0.6)};
    if (call.count() > 1 && graph.value_of(strength.node)) {
        static_cast<void>(call.constant(1, "strength", 0, strongest_erosion));
    }
    const double size = size_of(call, 2, 128, 2);
    const int octaves = call.count() > 3 ? call.setting(3, "octaves", 1, most_gully_octaves) : 5;
    call.spend(octaves * cost_of_gully_octave);

    // The slope is measured over some distance, so that it turns gradually across a sharp ridge.
    const Axes& axes = call.context().axes;
    const double span = size / 4;
    const Number slope_x = slope_along(call, height, 0, span);
    const Number slope_z = slope_along(call, height, axes.level_axis(), span) * (axes.is_z_up ? -1 : 1);
    const NodeId bundle =
        graph.operation(Op::bundle, {slope_x.node, slope_z.node, spare_banks(call, strength, size).node});
    const std::array place = place_in(call, size);
    const Noise noise{static_cast<std::uint32_t>(hash_of(call.seed(), gully_channel)), 2,
                      static_cast<std::uint8_t>(octaves)};
    const NodeId gullies = graph.operation(Op::gullies, {place[0].node, place[1].node, bundle}, noise);
    return {.node = (height + part(graph, gullies, gully_part::change) * size).node};
}

Value wear(const Call& call) {
    return {.node = call.graph().part(subject_of(call, Op::gullies), gully_part::wear)};
}

Value steepness(const Call& call) {
    return {.node = call.graph().part(subject_of(call, Op::gullies), gully_part::steepness)};
}

}  // namespace fieldstone::formula::landforms
