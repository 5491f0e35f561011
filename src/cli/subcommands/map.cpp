#include "exchange/maps/map.h"

#include "cli/exporting.h"
#include "cli/subcommands.h"
#include "cli/values.h"
#include "exchange/maps/engines.h"

namespace fieldstone::cli {
namespace {

class Map final : public Subcommand {
public:
    [[nodiscard]] Help help() const override {
        return {
            "map",
            "Draws a box from above, as a shaded map or a heightmap",
            {"map overworld --box -32768,-256,-32768:32767,767,32767 -o map.png",
             "map castle.fsw --box -100,0,-100:99,127,99 --scale 0.25 -o plan.png",
             "map island --box -256,0,-256:255,127,255 --heightmap -o heights.png",
             "map overworld --box 0,0,0:2016,255,2016 --heightmap --smooth --fit --masks --engine unreal -o land.r16"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options();
        list.push_back(box_option(box_));
        list.push_back({"-o,--output", "FILE", "The .png file to write; a heightmap may also be .r16, .raw or .tif",
                        [this](auto, auto& text) { file_ = text; }, Option::Use::required});
        list.push_back(
            {"--scale", "BLOCKS", "Blocks to a pixel; by default 1, or enough for at most 4096 pixels a side",
             [this](auto option, auto& text) { options_.stride = parse_real(option, text, 0.001, world_limit); }});
        list.push_back(
            {"--size", "PIXELS", "Instead of --scale: the length of the longer side", [this](auto option, auto& text) {
                 pixels_ = static_cast<int>(parse_integer(option, text, 1, MapOptions::longest_side));
             }});
        list.push_back(flag("--heightmap", "16-bit grey, from the box's bottom to its top", options_.is_heightmap));
        list.push_back(
            flag("--with-water", "For a heightmap: the water's surface instead of its bed", options_.with_water));
        list.push_back(
            flag("--smooth", "For a heightmap: the recipe's true surface instead of its blocks", options_.is_smooth));
        list.push_back(flag("--fit", "For a heightmap: fits the range of heights to the land instead of the box",
                            options_.fits_range));
        list.push_back(flag("--masks", "For a heightmap: also writes a PNG mask for water and for each material",
                            options_.with_masks));
        list.push_back(offering(
            exchange::engine_names,
            {"--engine", "NAME",
             "For a heightmap: unity, unreal or godot; takes a size that it wants, and prints the scale",
             [this](auto option, auto& text) { options_.engine = value_of(option, text, exchange::engine_named); }}));
        return list;
    }

    void run() override {
        if (pixels_ && options_.stride) {
            throw UsageError("give either --scale or --size, not both");
        }
        if (!formats::heightmap_encoding_for(file_)) {
            throw UsageError(
                "a map is a PNG, so its name must end in .png; a heightmap's may also end in .r16, .raw, .tif or "
                ".tiff");
        }
        try {
            exchange::check_map(file_, options_);
        } catch (const Error& error) {
            throw UsageError(error.what());
        }
        options_.stride = pixels_ ? exchange::stride_for(box_, *pixels_) : options_.stride;
        options_.threads = world_.threads();
        write_region(world_, box_, file_, [&](const Region& region, Progress& progress) {
            return export_map(region, file_, options_, &progress);
        });
    }

private:
    WorldArguments world_;
    Box box_;
    std::string file_;
    std::optional<int> pixels_;
    MapOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_map_command() {
    return std::make_unique<Map>();
}

}  // namespace fieldstone::cli
