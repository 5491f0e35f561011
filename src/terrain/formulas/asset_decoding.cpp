#include "terrain/formulas/asset_decoding.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/elevation/elevation.h"
#include "formats/model_file.h"
#include "formats/png_reader.h"
#include "terrain/vegetation/stamp.h"

namespace fieldstone::terrain {
namespace {

/// This limit bounds the number of models that can reach into one chunk.
constexpr int most_overlaps = 4;

[[noreturn]] void fail_to_use(std::string_view name, const Error& cause) {
    throw Error(fmt::format("cannot use {}: {}", in_quotes(name), cause.what()));
}

std::shared_ptr<const Stamp> stamp_for(const recipe::TreeRule& rule, const recipe::AssetData& data) {
    const formats::ReadOptions options{.detail = rule.has_shapes ? formats::Detail::looks : formats::Detail::cubes};
    return data.decoded<Stamp>(
        [&](const std::string& bytes) { return Stamp(formats::read_model(bytes, options), rule.uses_anchor); },
        fmt::format("{} {}", rule.has_shapes, rule.uses_anchor));
}

void approximate_as_tree(const Stamp& stamp, TreeRule& rule) {
    const int radius = std::clamp(stamp.width() / 2, 1, recipe::widest_crown_radius);
    const bool is_slender = stamp.width() <= 2 || stamp.height() == 0;
    const int height =
        std::clamp(stamp.height() - (is_slender ? 0 : std::max(2, radius * 3 / 4)), 1, recipe::tallest_trunk);
    rule.shape = is_slender ? recipe::TreeShape::column : recipe::TreeShape::round;
    rule.radius = {radius, radius};
    rule.height = {height, height};
    rule.trunk = stamp.foot_block();
    rule.leaves = stamp.top_block();
}

}  // namespace

formula::PictureRef AssetDecoder::picture(std::string_view name, formula::PictureUse use) {
    const recipe::AssetData& data = data_of(name);
    try {
        if (counted_.emplace(&data, data.picture_variant(name, use)).second) {
            const glm::ivec2 size = formats::elevation_size(name, data.bytes());
            pixels_ += std::int64_t{size.x} * size.y;
        }
        if (pixels_ > formats::most_png_pixels) {
            throw Error(fmt::format("a recipe's pictures are limited to {} in all",
                                    counted(formats::most_png_pixels, "pixel")));
        }
        return data.picture(name, use);
    } catch (const Error& error) {
        fail_to_use(name, error);
    }
}

TreeRule AssetDecoder::with_model(TreeRule rule, std::string_view name) const {
    const recipe::AssetData& data = data_of(name);
    try {
        rule.stamp = stamp_for(rule, data);
    } catch (const Error& error) {
        fail_to_use(name, error);
    }
    const int width = rule.stamp->width();
    rule.spacing = rule.spacing > 0 ? rule.spacing : std::max(8, 2 * width);
    if (rule.spacing * most_overlaps < width) {
        throw Error(fmt::format("{} is {} blocks wide, so its spacing must be at least {}", in_quotes(name), width,
                                (width + most_overlaps - 1) / most_overlaps));
    }
    approximate_as_tree(*rule.stamp, rule);
    return rule;
}

bool AssetDecoder::has_changed_since_version_1(std::string_view name) const {
    try {
        return *stamp_for({.has_shapes = false, .uses_anchor = false}, data_of(name)) != *stamp_for({}, data_of(name));
    } catch (const Error&) {
        return true;  // its offset is too far
    }
}

const recipe::AssetData& AssetDecoder::data_of(std::string_view name) const {
    const auto found = assets_.find(name);
    if (found == assets_.end()) {
        throw Error(fmt::format("no file {} came with this recipe; to add one, load a recipe file that names it",
                                in_quotes(name)));
    }
    return *found->second.data;
}

}  // namespace fieldstone::terrain
