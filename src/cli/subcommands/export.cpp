#include <fmt/format.h>

#include "base/text.h"
#include "cli/exporting.h"
#include "cli/subcommands.h"
#include "cli/values.h"
#include "formats/file_formats.h"

namespace fieldstone::cli {
namespace {

class Export final : public Subcommand {
public:
    [[nodiscard]] Help help() const override {
        return {"export",
                "Writes a box of a world as a mesh, a model or a Minecraft world",
                {"export castle.fsw --box -40,40,-40:40,120,40 -o castle.glb",
                 "export --formula 'x^4 + y^4 + z^4 = 1' --smooth -o cube.stl",
                 "export island --box -99,0,-99:99,99,99 -o island.vox",
                 "export surfaces --box 0,0,0:63,63,63 --smooth --scale 0.5 -o gyroid.stl",
                 "export overworld --box -256,-64,-256:255,319,255 --format minecraft -o my_world"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options();
        list.push_back({"--box", "X,Y,Z:X,Y,Z",
                        "Two opposite corners, both included; by default all of a bounded shape",
                        [this](auto option, auto& text) { box_ = parse_box(option, text); }});
        list.push_back(world_.true_size_option());
        list.push_back({"-o,--output", "FILE", "Its extension names the format: " + formats::writable_extensions(),
                        [this](auto, auto& text) { file_ = text; }, Option::Use::required});
        list.push_back({"--format",
                        "minecraft",
                        "Writes a world for Java Edition; the output is a new or empty folder",
                        [this](auto option, auto& text) { set_format(option, text); },
                        Option::Use::optional,
                        {"minecraft"}});
        list.push_back(flag("--smooth", "Meshes the recipe's true surface instead of its blocks", options_.is_smooth));
        list.push_back({"--detail", "N", "For --smooth: the cells along a block, from 0.0625 to 16",
                        [this](auto option, auto& text) { options_.detail = parse_real(option, text, 0.0625, 16); }});
        list.push_back(
            {"--triangles", "N", "Simplifies a mesh until the whole file has at most so many",
             [this](auto option, auto& text) { options_.triangles = parse_integer(option, text, 4, 1LL << 32); }});
        list.push_back({"--tile", "BLOCKS", "For engines: the side of a tile",
                        [this](auto option, auto& text) { options_.tile = parse_integer(option, text, 32, 65'536); }});
        list.push_back({"--lods", "N", "For engines: adds so many coarser levels of detail to each tile, up to 4",
                        [this](auto option, auto& text) {
                            options_.levels_of_detail = static_cast<int>(parse_integer(option, text, 0, 4));
                        }});
        list.push_back(flag("--collision", "For engines: adds a collision mesh to each tile", options_.with_collision));
        list.push_back(
            {"--scale", "MM", "For prints: the size of a block in millimetres; 1 if not given",
             [this](auto option, auto& text) { options_.millimetres = parse_real(option, text, 0.001, 1000); }});
        list.push_back({"--fit", "MM", "For prints: makes the longest side so long, and stands the object on the bed",
                        [this](auto option, auto& text) { options_.fit = parse_real(option, text, 0.1, 100'000); }});
        list.push_back({"--wall", "MM", "For prints: makes a surface a sheet so thick, or hollows a solid; smooth",
                        [this](auto option, auto& text) { options_.wall = parse_real(option, text, 0.01, 1000); }});
        list.push_back(
            {"--thinnest", "MM", "For prints: the thinnest wall that the printer can make; 0.8 if not given",
             [this](auto option, auto& text) { options_.thinnest_wall = parse_real(option, text, 0, 1000); }});
        list.push_back(flag("--drop-loose", "For prints: keeps only the largest piece", options_.drops_loose_pieces));
        return list;
    }

    void run() override {
        try {
            exchange::check_export(file_, options_);
        } catch (const Error& error) {
            const bool may_mean_folder = !options_.is_minecraft_world && !std::filesystem::path(file_).has_extension();
            throw UsageError(std::string(error.what()) +
                             (may_mean_folder ? "; for a Minecraft world, add --format minecraft" : ""));
        }
        options_.threads = world_.threads();
        if (!box_) {
            world_.fit_formula();
        }
        write_region(world_, box_, file_, [&](const Region& region, Progress& progress) {
            return export_region(region, file_, options_, &progress);
        });
    }

private:
    void set_format(std::string_view option, std::string_view text) {
        if (lower_case(text) != "minecraft") {
            throw UsageError(
                fmt::format("{} takes only 'minecraft', not {}; the output's extension names any other "
                            "format: {}",
                            option, in_quotes(text), formats::writable_extensions()));
        }
        options_.is_minecraft_world = true;
    }

    WorldArguments world_;
    std::optional<Box> box_;
    std::string file_;
    ExportOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_export_command() {
    return std::make_unique<Export>();
}

}  // namespace fieldstone::cli
