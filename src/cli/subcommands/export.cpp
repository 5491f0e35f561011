#include <fmt/format.h>

#include "base/text.h"
#include "cli/exporting.h"
#include "cli/subcommands.h"
#include "cli/values.h"
#include "exchange/named_options.h"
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
        for (const exchange::NamedOption& named : exchange::named_options()) {
            list.push_back({fmt::format("--{}", named.name), std::string(named.value_name), std::string(named.help),
                            [this, &named](auto option, auto& text) { set_option(named, option, text); }});
        }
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
    void set_option(const exchange::NamedOption& named, std::string_view option, std::string_view text) {
        try {
            named.set(options_, text, option);
        } catch (const Error& error) {
            throw UsageError(error.what());
        }
    }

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
