#include "exchange/smooth/shape_program.h"

#include "formula/compile/block_hashes.h"
#include "formula/compile/margin.h"
#include "terrain/formulas/formula_terrain.h"

namespace fieldstone::exchange {

ShapeProgram::ShapeProgram(const terrain::FormulaTerrain& compiled, SmoothOptions::Substance substance)
    : has_water(substance == SmoothOptions::Substance::water) {
    formula::Graph graph = compiled.graph;
    formula::NodeId inside = formula::with_hashes_of_blocks(graph, compiled.solid_node);
    std::vector outputs{inside};
    if (has_water) {
        const formula::NodeId water = formula::with_hashes_of_blocks(graph, compiled.water_node);
        inside = graph.operation(formula::Op::max, {inside, water});
        outputs = {inside, water};
    }
    grid = compile_tape(graph, outputs, formula::Layout::grid);

    const formula::Margins margins(graph, inside);
    outputs = {inside};
    outputs.insert(outputs.end(), margins.nodes().begin(), margins.nodes().end());
    try {
        points = compile_tape(graph, outputs, formula::Layout::points);
    } catch (const Error&) {  // the margins repeat too much shared work, so bisection has to find the normals
        points = compile_tape(graph, std::span(outputs).first(1), formula::Layout::points);
    }
    is_precise = std::ranges::none_of(points.instructions, [](const formula::Instruction& instruction) {
        return instruction.op > formula::Op::hash && instruction.op != formula::Op::spread;
    });
}

}  // namespace fieldstone::exchange
