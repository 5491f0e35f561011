#pragma once

#include <set>

#include "formula/kernels/picture.h"
#include "terrain/vegetation/tree_rule.h"

namespace fieldstone::terrain {

/// Turns a recipe's files into what the generator needs. Everything throws `Error` with the file and the cause.
class AssetDecoder {
public:
    /// The files must outlive the decoder.
    explicit AssetDecoder(const recipe::Assets& assets) : assets_(assets) {}

    /// Decodes a picture. The limit on one picture's pixels also holds for all of a recipe's pictures together.
    [[nodiscard]] formula::PictureRef picture(std::string_view name, formula::PictureUse use);

    /// The rule with a model's stamp, and with the tree that stands for it where it is not drawn block by block.
    [[nodiscard]] TreeRule with_model(TreeRule rule, std::string_view name) const;

    /// Whether a model that version 1 scatters would have other blocks, or stand elsewhere, in the present version.
    [[nodiscard]] bool has_changed_since_version_1(std::string_view name) const;

private:
    [[nodiscard]] const recipe::AssetData& data_of(std::string_view name) const;

    const recipe::Assets& assets_;
    std::set<std::pair<const recipe::AssetData*, std::string>> counted_;  ///< each file, with its variant
    std::int64_t pixels_ = 0;
};

}  // namespace fieldstone::terrain
