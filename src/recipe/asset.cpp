#include "recipe/asset.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "base/digest.h"
#include "formats/elevation/elevation.h"
#include "formats/elevation/heightmap_reader.h"
#include "formula/kernels/picture.h"

namespace fieldstone::recipe {
namespace {

using formats::ElevationFormat;
using formula::Picture;
using formula::PictureUse;

Picture picture_of_heights(formats::Elevation land) {
    const glm::dvec2 spacing = land.spacing.value_or(glm::dvec2(1));
    return {land.size.x, std::move(land.heights), {.pixel_width = spacing.x, .pixel_height = spacing.y}};
}

/// A raw file is a 16-bit grey picture. The other files of heights have no white, so their highest point serves.
Picture picture_of_brightness(std::string_view name, std::string_view bytes) {
    const std::optional<ElevationFormat> format = formats::elevation_format(name, bytes);
    if (format == ElevationFormat::png) {
        formats::GreyImage image = formats::read_heightmap(bytes);
        return {image.size.x, std::move(image.shades)};
    }
    formats::Elevation land = formats::read_elevation(name, bytes);
    const auto [black, white] = format == ElevationFormat::raw ? std::ranges::minmax_result<float>{0, 65'535}
                                                               : std::ranges::minmax(land.heights);
    for (float& height : land.heights) {
        height = std::max(height - black, 0.0f);
    }
    return {land.size.x, std::move(land.heights), {.white = white > black ? white - black : 1}};
}

}  // namespace

formula::PictureRef AssetData::picture(std::string_view name, PictureUse use) const {
    const auto decode = [&](std::string_view bytes) {
        return use == PictureUse::elevation ? picture_of_heights(formats::read_elevation(name, bytes))
                                            : picture_of_brightness(name, bytes);
    };
    return decoded<Picture>(decode, picture_variant(name, use));
}

std::string AssetData::picture_variant(std::string_view name, PictureUse use) const {
    const std::optional<ElevationFormat> format = formats::elevation_format(name, bytes_);
    const bool has_header = format == ElevationFormat::png || format == ElevationFormat::tiff;
    return fmt::format("{} {}", static_cast<int>(use), has_header ? "" : name);
}

void AssetData::keep_elevation(std::string_view name, formats::Elevation land) const {
    std::ignore = decoded<Picture>([&](std::string_view) { return picture_of_heights(std::move(land)); },
                                   picture_variant(name, PictureUse::elevation));
}

Asset Asset::of(std::string bytes) {
    const std::uint64_t digest = digest_of_bytes(bytes);
    return {digest, std::make_shared<const AssetData>(std::move(bytes))};
}

std::shared_ptr<const AssetData> Assets::data_of(std::uint64_t digest) const {
    for (const auto& [name, asset] : *this) {
        if (asset.digest == digest && asset.data) {
            return asset.data;
        }
    }
    return nullptr;
}

Assets Assets::leaving_out(const Assets& known) const {
    Assets rest = *this;
    for (auto& [name, asset] : rest) {
        asset.data = known.data_of(asset.digest) ? nullptr : asset.data;
    }
    return rest;
}

void Assets::fill_in(const Assets& known) {
    for (auto& [name, asset] : *this) {
        asset.data = asset.data ? asset.data : known.data_of(asset.digest);
    }
}

std::size_t Assets::bytes() const {
    std::size_t sum = 0;
    for (const auto& [name, asset] : *this) {
        sum += asset.data ? asset.data->bytes().size() : 0;
    }
    return sum;
}

}  // namespace fieldstone::recipe
