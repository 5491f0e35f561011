#include "exchange/map.h"

#include "base/text.h"
#include "cli/exporting.h"
#include "cli/subcommands.h"
#include "cli/values.h"

namespace fieldstone::cli {
namespace {

class Map final : public Subcommand {
public:
    [[nodiscard]] Help help() const override {
        return {"map",
                "Draws a box from above, as a shaded map or a heightmap",
                {"map overworld --box -32768,-256,-32768:32767,767,32767 -o map.png",
                 "map castle.fsw --box -100,0,-100:99,127,99 --scale 0.25 -o plan.png",
                 "map island --box -256,0,-256:255,127,255 --heightmap -o heights.png"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options();
        list.push_back(box_option(box_));
        list.push_back({"-o,--output", "FILE", "The PNG file to write", [this](auto, auto& text) { file_ = text; },
                        Option::Use::required});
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
        return list;
    }

    void run() override {
        if (pixels_ && options_.stride) {
            throw UsageError("give either --scale or --size, not both");
        }
        if (options_.with_water && !options_.is_heightmap) {
            throw UsageError("--with-water is for a heightmap, so give --heightmap too");
        }
        if (lower_case(std::filesystem::path(file_).extension().string()) != ".png") {
            throw UsageError("a map is a PNG, so its name must end in .png");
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
