
#include <fmt/format.h>

#include "base/interruption.h"
#include "cli/script.h"
#include "cli/subcommands.h"
#include "cli/values.h"
#include "commands/parsing.h"
#include "formats/file_formats.h"

namespace fieldstone::cli {
namespace {

BlockPos parse_place(std::string_view text) {
    return commands::parse_position(text);
}

class Import final : public Subcommand {
public:
    [[nodiscard]] Help help() const override {
        return {"import",
                "Places a " + formats::readable_extensions() + " model, as one step of undo",
                {"import castle.fsw dragon.vox --at 0,121,0",
                 "import castle.fsw hut.schem --at=-20,40,8 --rotate 90 --with-air"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options();
        list[0].help = "A save or fieldstone://HOST:PORT; or a built-in world or a recipe, which gets a new save";
        list.push_back(
            {"FILE", "FILE", "The model; its content tells the format", [this](auto, auto& text) { file_ = text; }});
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
        list.push_back(world_.name_option());
        return list;
    }

    void run() override {
        file_ = file_ ? file_ : world_.take_stray_word();
        if (!file_) {
            throw UsageError("name a world and then the file to import; see 'fieldstone import --help'");
        }
        const BlockModel model(*file_);
        Script script(world_);
        catch_interruptions();
        script.import_model(model, at_, placing_);
        script.answer();
    }

private:
    WorldArguments world_;
    std::optional<std::string> file_;
    BlockPos at_;
    ImportOptions placing_;
};

}  // namespace

std::unique_ptr<Subcommand> make_import_command() {
    return std::make_unique<Import>();
}

}  // namespace fieldstone::cli
