#include "fieldstone/net.h"
#include "fieldstone/preview.h"
#include "net/players.h"
#include "support/tool_lines.h"

namespace fieldstone::net {
namespace {

TEST(ToolsOnAServer, AGuestsStrokeAndItsPreviewEqualTheHosts) {
    const testing::TemporaryFolder folder;
    const Box box = grown({}, 30);
    Site own = Site::create(folder / "a.fsw", Recipe::parse(testing::meadow(std::string(testing::rolling_height))));
    const Host host(own, {.listen = "127.0.0.1:0", .password = "sesame", .keys_folder = folder / "keys"});
    Connection guest(host.url(), {"ada", "sesame", folder / "ada"});
    for (const std::string_view line : testing::lines_before_tools) {
        own.run(line);
    }
    guest.run(testing::lines_before_tools.back());
    for (const std::string_view line : testing::tool_lines) {
        SCOPED_TRACE(line);
        const std::uint64_t previewed = CommandPreviewer(own, own.terrain()).preview(line).blocks();
        const std::string answer = own.run(line);
        const std::uint64_t hash = census_of(own.region(box)).hash;
        own.run("undo");

        guest.run("set 0,200,0 air");  // its answer comes after the news of that undo
        EXPECT_EQ(CommandPreviewer(guest, own.terrain()).preview(line).blocks(), previewed);
        EXPECT_EQ(guest.run(line), answer);
        EXPECT_EQ(census_of(guest.region(box)).hash, hash);
        guest.run("undo");
    }
}

}  // namespace
}  // namespace fieldstone::net
