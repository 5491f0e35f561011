#include "exchange/scene/vegetation/tree_variants.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include "exchange/scene/vegetation/tree_cells.h"
#include "terrain/vegetation/stamp.h"

namespace fieldstone::exchange {
namespace {

/// The radius and the height of a tree, as far as they decide its blocks.
std::pair<int, int> tree_size(const terrain::Tree& tree) {
    if (tree.rule->stamp) {
        return {};
    }
    return {tree.rule->shape == recipe::TreeShape::column ? 0 : tree.radius, tree.height};
}

}  // namespace

TreeVariants::TreeVariants(std::vector<terrain::Tree> trees, std::size_t number, bool has_roots)
    : trees_(std::move(trees)), number_(number), has_roots_(has_roots) {
    std::ranges::sort(trees_, {}, [](const terrain::Tree& tree) { return std::pair(tree_size(tree), tree.hash); });
    make_variants();
}

void TreeVariants::reduce() {
    is_reduced_ = true;
    if (variants_.size() > 1) {
        most_variants_ = variants_.size() / 2;
    } else {
        most_variants_ = step_ < terrain::Stamp::longest_side ? 1 : 0;
        step_ *= 2;
    }
    make_variants();
}

void TreeVariants::make_variants() {
    std::vector<terrain::Tree> chosen;
    std::ranges::unique_copy(trees_, std::back_inserter(chosen), {}, tree_size);
    if (chosen.size() > most_variants_) {
        // Each variant is then the middle one of an equal share of the trees.
        chosen.clear();
        for (std::size_t share = 0; share < most_variants_; ++share) {
            const terrain::Tree& tree = trees_[trees_.size() * (2 * share + 1) / (2 * most_variants_)];
            if (chosen.empty() || tree_size(chosen.back()) != tree_size(tree)) {
                chosen.push_back(tree);
            }
        }
    }
    variants_.clear();
    triangles_ = 0;
    for (const terrain::Tree& tree : chosen) {
        add_variant(tree);
    }
}

void TreeVariants::add_variant(const terrain::Tree& tree) {
    Variant variant;
    std::tie(variant.radius, variant.height) = tree_size(tree);
    variant.mesh.name = tree.rule->stamp ? fmt::format("model_{}", number_)
                                         : fmt::format("tree_{}_h{}_r{}", number_, variant.height, variant.radius);
    variant.mesh.patches = faces_of(tree);
    for (const auto& entry : variant.mesh.patches) {
        for (const MeshVertex& vertex : entry.second.vertices) {
            variant.low = glm::min(variant.low, vertex.position);
            variant.high = glm::max(variant.high, vertex.position);
        }
    }
    if (!variant.mesh.patches.empty()) {
        triangles_ += triangles_in(variant.mesh.patches);
        variants_.push_back(std::move(variant));
    }
}

formats::Patches TreeVariants::faces_of(terrain::Tree tree) const {
    terrain::TreeRule rule = *tree.rule;
    rule.may_turn = false;
    tree.rule = &rule;
    if (rule.stamp) {
        return step_ == 1 ? TreeCells(tree).faces() : TreeCells(tree).coarse_faces(step_);
    }
    // A coarse crown is made apart from the trunk, which stays one block wide.
    formats::Patches faces;
    const Block trunk = rule.trunk;
    if (step_ > 1) {
        rule.trunk = blocks::air;
        faces = TreeCells(tree).coarse_faces(step_);
        rule.trunk = trunk;
        rule.shape = recipe::TreeShape::column;
    }
    TreeCells cells(tree);
    if (has_roots_) {
        cells.add_root(trunk);
    }
    add_scaled(cells.faces(), glm::vec3(1), {}, faces);
    return faces;
}

std::pair<std::size_t, glm::vec3> TreeVariants::match(const terrain::Tree& tree) const {
    const auto scale_of = [size = tree_size(tree)](const Variant& variant) {
        const float width = static_cast<float>(2 * size.first + 1) / static_cast<float>(2 * variant.radius + 1);
        return glm::vec3(width, static_cast<float>(size.second + 2) / static_cast<float>(variant.height + 2), width);
    };
    const auto best = std::ranges::min_element(variants_, {}, [&](const Variant& variant) {
        const glm::vec3 stretch = glm::max(scale_of(variant), 1.0f / scale_of(variant));
        return stretch.x * stretch.y;
    });
    return {best - variants_.begin(), scale_of(*best)};
}

}  // namespace fieldstone::exchange
