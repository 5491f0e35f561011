#include "base/interruption.h"
#include "cli/script.h"
#include "cli/subcommands.h"
#include "cli/values.h"
#include "commands/parsing.h"
#include "formats/file_formats.h"
#include "formats/minecraft/world_reading/world_reader.h"

namespace fieldstone::cli {
namespace {

BlockPos parse_place(std::string_view text) {
    return commands::parse_position(text);
}

class Import final : public Subcommand {
public:
    [[nodiscard]] Help help() const override {
        return {"import",
                "Places a " + formats::readable_extensions() + " model, or a box of a Minecraft world",
                {"import castle.fsw dragon.vox --at 0,121,0",
                 "import castle.fsw hut.schem --at=-20,40,8 --rotate 90 --with-air",
                 "import castle.fsw ~/.minecraft/saves/Home --box -200,-64,-200:200,319,200 --anchor --at 0,0,0"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options();
        list[0].help = "A save or fieldstone://HOST:PORT; or a built-in world or a recipe, which gets a new save";
        list.push_back({"FILE", "FILE", "The model, whose content tells the format; or a Minecraft world's folder",
                        [this](auto, auto& text) { file_ = text; }});
        list.push_back({"--at", "X,Y,Z", "Where the lowest corner of its blocks goes",
                        [this](auto option, auto& text) { at_ = value_of(option, text, parse_place); },
                        Option::Use::required});
        list.push_back(
            {"--rotate", "DEGREES", "90, 180 or 270, clockwise as seen from above", [this](auto option, auto& text) {
                 placing_.quarter_turns = value_of(option, text, commands::parse_quarter_turns);
             }});
        list.push_back(flag("--with-air", "Lets the model's air clear the world", placing_.with_air));
        list.push_back(
            flag("--anchor", "Puts the file's own origin at --at, as WorldEdit's //paste does", placing_.by_anchor));
        list.push_back({"--box", "X,Y,Z:X,Y,Z", "The part to take from a Minecraft world or region, in its coordinates",
                        [this](auto option, auto& text) { reading_.box = parse_box(option, text); }});
        list.push_back(
            flag("--skip-damaged", "Leaves out a world's damaged chunks, and names them", reading_.skips_damage));
        list.push_back(world_.name_option());
        return list;
    }

    void run() override {
        file_ = file_ ? file_ : world_.take_stray_word();
        if (!file_) {
            throw UsageError("name a world and then the file to import; see 'fieldstone import --help'");
        }
        reading_.threads = world_.threads();
        Script script(world_);
        catch_interruptions();
        try {
            script.import_model(script.read_model(*file_, reading_), at_, placing_);
        } catch (const formats::BoxNeeded& error) {
            throw UsageError(std::string(error.what()) + ". Add --box X,Y,Z:X,Y,Z");
        }
        script.answer();
    }

private:
    WorldArguments world_;
    std::optional<std::string> file_;
    BlockPos at_;
    ModelOptions reading_;
    ImportOptions placing_;
};

}  // namespace

std::unique_ptr<Subcommand> make_import_command() {
    return std::make_unique<Import>();
}

}  // namespace fieldstone::cli
