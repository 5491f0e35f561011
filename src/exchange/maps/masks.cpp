#include "exchange/maps/masks.h"

#include <cmath>

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/text.h"

namespace fieldstone::exchange {

MapMasks::Mask::Mask(const std::filesystem::path& path, glm::ivec2 size)
    : file(path),
      png(size, formats::PngWriter::Pixels::grey8, [this](std::string_view bytes) { file.write(bytes); }),
      row(size.x) {}

MapMasks::MapMasks(const MapJob& job) : job_(job) {}

void MapMasks::add_row(std::span<const Elevation> row) {
    constexpr std::byte white{0xff};
    Mask& water = mask_of(blocks::water.name());
    Mask* ground = nullptr;  // the mask of `block`
    Block block;
    for (std::size_t x = 0; x < row.size(); ++x) {
        if (!std::isnan(row[x].water)) {
            water.row[x] = white;
        }
        if (!std::isnan(row[x].ground) && row[x].block.is_solid()) {
            ground =
                ground != nullptr && row[x].block == block ? ground : &mask_of(material_of(row[x].block.material()));
            block = row[x].block;
            ground->row[x] = white;
        }
    }
    for (auto& [material, mask] : masks_) {
        mask.png.add_row(mask.row);
        std::ranges::fill(mask.row, std::byte{0});
    }
    ++rows_;
}

std::string MapMasks::finish() {
    std::vector<std::string> materials;
    for (auto& [material, mask] : masks_) {
        mask.file.finish();
        materials.push_back(material);
    }
    return fmt::format("wrote {} for each of: {}", printable(path_of("NAME").string()), comma_separated(materials));
}

std::string MapMasks::material_of(Block block) const {
    if (block.kind() != Block::Kind::coloured) {
        return block.name();
    }
    const terrain::FormulaTerrain* const formulas = job_.region.terrain.compiled()->formulas();
    const auto names_it = [&](const terrain::FormulaTerrain::Paint& rule) {
        return rule.block == block && !rule.colour_output;
    };
    return formulas != nullptr && std::ranges::any_of(formulas->paints, names_it) ? fmt::format("{:06x}", block.index())
                                                                                  : "colours";
}

std::filesystem::path MapMasks::path_of(const std::string& material) const {
    return job_.file.parent_path() / fmt::format("{}_mask_{}.png", job_.file.stem().string(), material);
}

MapMasks::Mask& MapMasks::mask_of(const std::string& material) {
    if (const auto found = masks_.find(material); found != masks_.end()) {
        return found->second;
    }
    require_safe_to_write(path_of(material), job_.region.terrain.compiled()->source_files);
    Mask& mask = masks_.try_emplace(material, path_of(material), job_.grid.size()).first->second;
    for (int row = 0; row < rows_; ++row) {
        mask.png.add_row(mask.row);
    }
    return mask;
}

}  // namespace fieldstone::exchange
