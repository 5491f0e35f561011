#include "base/files/files.h"
#include "real_window.h"

namespace fieldstone::testing {
namespace {

class ExportWindow : public RealWindow {
protected:
    void SetUp() override {
        std::filesystem::create_directory(home / "fieldstone");
        write_file(home / "fieldstone/settings.toml", "version = 1\nui_scale = 0.6\n");
        start();
    }

    void type_into(const std::string& control, const std::string& text) {
        click(control);
        send({"key", "ctrl+a"});
        pass_frames();
        send({"type", text});
        pass_frames();
    }
};

TEST_F(ExportWindow, ABoxIsTypedAndDraggedAndWritten) {
    send({"key", "Escape"});
    click("Export");
    await("mouse", "tools");
    type_into("From", "0,-4,0");
    type_into("To", "15,3,15");
    await("box", "0,-4,0:15,3,15");
    await("framed", "true");

    // The box's middle is that of the picture beside the panel, and the top handle is 4 blocks above it.
    send({"mousemove", "200", "186"});
    pass_frames();
    send({"mousedown", "1"});
    pass_frames();
    send({"mousemove", "200", "120"});
    await("box", "0,-4,0:15,7,15");
    send({"mouseup", "1"});

    click("Minecraft");
    click(".schem");
    type_into("Name", "lawn");
    click("Write");
    await_message("export: 1,024 blocks");
    EXPECT_TRUE(std::filesystem::exists(home / "fieldstone/exports/lawn.schem"));
    press("Escape", "box", "none");
}

TEST_F(ExportWindow, EscapeLeavesTheDialogAndTheFileGoesOn) {
    send({"key", "Escape"});
    click("Export");
    await("mouse", "tools");
    type_into("From", "0,-4,0");
    type_into("To", "32000,3,32000");
    click("Write");
    await("busy", "true");
    press("Escape", "box", "none");
    pass_frames();
    EXPECT_EQ(field("busy"), "true");
    press("Escape", "busy", "false");
}

TEST_F(ExportWindow, ItOpensFromTheStudioAndReturnsThere) {
    press("Tab", "studio", "true");
    click("Export");
    await("mouse", "tools");
    click("Close");
    await("mouse", "pointing");
    EXPECT_EQ(field("box"), "none");
}

}  // namespace
}  // namespace fieldstone::testing
