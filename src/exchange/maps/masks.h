#pragma once

#include <map>

#include "base/files/output_file.h"
#include "exchange/maps/elevation_survey.h"
#include "formats/png_writer.h"

namespace fieldstone::exchange {

/// The masks of a heightmap: grey PNGs beside it that are white where the ground is of one material, or lies under
/// water. Each named block is a material, and so is each colour that a paint rule names. Other colours share one mask.
class MapMasks {
public:
    /// The job must outlive it.
    explicit MapMasks(const MapJob& job);

    /// Takes the rows from the top. Throws `Error` if a mask cannot be written, or would replace an input.
    void add_row(std::span<const Elevation> row);

    /// Gives the files their names, and returns a note that lists them. Without this call no file is left.
    [[nodiscard]] std::string finish();

private:
    struct Mask {
        Mask(const std::filesystem::path& path, glm::ivec2 size);

        OutputFile file;
        formats::PngWriter png;
        std::vector<std::byte> row;
    };

    [[nodiscard]] std::string material_of(Block block) const;
    [[nodiscard]] std::filesystem::path path_of(const std::string& material) const;

    /// A material's mask, which is begun, with black for the rows so far, when it is first asked for.
    Mask& mask_of(const std::string& material);

    const MapJob& job_;
    std::map<std::string, Mask> masks_;
    int rows_ = 0;
};

}  // namespace fieldstone::exchange
