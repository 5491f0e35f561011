#include "game/console/line_history.h"

#include <gmock/gmock.h>

#include "base/files/files.h"
#include "support/process.h"

namespace fieldstone::game {
namespace {

using ::testing::ElementsAre;

TEST(LineHistory, TwoWindowsKeepEachOthersLinesInAPrivateFile) {
    const testing::TemporaryFolder folder;
    const std::filesystem::path file = folder / "new/history.txt";
    LineHistory one(file);
    LineHistory other(file);
    one.add("undo");
    other.add("set 1 2 3 #fff");
    one.add("redo");
    other.add("undo");
    EXPECT_THAT(LineHistory(file).lines(), ElementsAre("set 1 2 3 #fff", "redo", "undo"));
    EXPECT_EQ(std::filesystem::status(file).permissions(),
              std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
}

TEST(LineHistory, OnlyTheNewestLinesAreKept) {
    const testing::TemporaryFolder folder;
    std::string text;
    for (int i = 0; i < 300; ++i) {
        text += std::to_string(i) + "\r\n";
    }
    write_file(folder / "history.txt", text);
    LineHistory(folder / "history.txt").add("last");
    const LineHistory later(folder / "history.txt");
    EXPECT_EQ(later.lines().size(), LineHistory::most_lines);
    EXPECT_EQ(later.lines().front(), "101");
}

TEST(LineHistory, LinesThatCannotBeWrittenLastForTheVisit) {
    const testing::TemporaryFolder folder;
    write_file(folder / "file", "");
    LineHistory history(folder / "file/history.txt");
    history.add("undo");
    history.add("redo");
    EXPECT_THAT(history.lines(), ElementsAre("undo", "redo"));
}

}  // namespace
}  // namespace fieldstone::game
