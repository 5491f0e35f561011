#pragma once

#include "exchange/scene/vegetation/vegetation_survey.h"

namespace fieldstone::exchange {

/// The few meshes that stand for the trees of one rule.
class TreeVariants {
public:
    struct Variant {
        InstancedMesh mesh;
        int height = 0;
        int radius = 0;

        // The corners of the mesh's bounds.
        glm::vec3 low{};
        glm::vec3 high{};
    };

    /// Starts with a variant for each size, up to 16. `number` counts the recipe's rules from 1. With `has_roots`,
    /// trunks go on for a block under their feet. There must be at least one tree.
    TreeVariants(std::vector<terrain::Tree> trees, std::size_t number, bool has_roots);

    /// Halves the number of variants, or makes the only one coarser, or in the end leaves none.
    void reduce();

    [[nodiscard]] std::span<const Variant> variants() const { return variants_; }
    [[nodiscard]] std::uint64_t triangles() const { return triangles_; }
    [[nodiscard]] bool is_reduced() const { return is_reduced_; }

    /// The number of the variant that is most like a tree, and the scale that gives it the tree's size.
    [[nodiscard]] std::pair<std::size_t, glm::vec3> match(const terrain::Tree& tree) const;

private:
    void make_variants();
    void add_variant(const terrain::Tree& tree);
    [[nodiscard]] formats::Patches faces_of(terrain::Tree tree) const;

    std::vector<terrain::Tree> trees_;  ///< from the smallest to the largest
    std::vector<Variant> variants_;
    std::size_t number_;
    std::size_t most_variants_ = 16;
    std::uint64_t triangles_ = 0;
    int step_ = 1;  ///< the side of a mesh's cubes, in blocks
    bool has_roots_;
    bool is_reduced_ = false;
};

}  // namespace fieldstone::exchange
