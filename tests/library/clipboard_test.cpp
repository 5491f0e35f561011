// The clipboard as a model, and clipboards that are kept as files.

#include <fstream>
#include <future>
#include <sstream>

#include "fieldstone/net.h"
#include "library/library.h"

namespace fieldstone::testing {
namespace {

/// Its clipboard comes from far away and across the borders of chunks. With the parameter, the site is a guest's.
class Clipboards : public Library, public ::testing::WithParamInterface<bool> {
protected:
    Clipboards() {
        if (GetParam()) {
            host.emplace(own, HostOptions{.listen = "127.0.0.1:0", .keys_folder = folder / "host"});
            guest.emplace(Connection(host->url(), {.name = "ada", .keys_folder = folder / "ada"}));
            host->run("role ada builder");
            EXPECT_TRUE(eventually([&] { return guest->role() == PlayerRole::builder; }));
        }
        site().add_clipboard_command(folder / "kept");
        other.add_clipboard_command(folder / "kept");
    }

    Site& site() { return guest ? *guest : own; }

    void copy_hut() {
        site().run("set 900000031,0,-1 #123456");
        site().run("set 900000032,1,0 bricks_stairs[facing=east]");
        site().run("set 900000033,0,0 gold");
        site().run("copy 900000030,-1,-2:900000032,2,0");
    }

    static std::vector<Block> hut_in(const Region& region) {
        std::vector<Block> cells(std::size_t{3} * 4 * 3);
        read_blocks(region, cells);
        return cells;
    }

    std::vector<Block> pasted_in(Site& where, const std::string& options = "") const {
        where.run("paste 5,-2,5 " + options);
        return hut_in(where.region(landing));
    }

    [[nodiscard]] std::string bytes_of(const std::string& name) const {
        std::ifstream file(folder / ("kept/" + name + ".fsclip"), std::ios::binary);
        return (std::ostringstream() << file.rdbuf()).str();
    }

    std::string refusal_of(const std::string& line) {
        return error_of([&] { return site().run(line); });
    }

    Site own = create();
    Site other = create("other.fsw");
    std::optional<Host> host;
    std::optional<Connection> guest;
    const Box hut{{900'000'030, -1, -2}, {900'000'032, 2, 0}};
    const Box landing{{5, -2, 5}, {7, 1, 7}};
};

TEST_P(Clipboards, TheClipboardIsAModelWithItsAirForAnyThread) {
    EXPECT_EQ(error_of([&] { return site().clipboard(); }), "there is nothing to paste; use 'copy' first");
    const auto read = site().clipboard_reader();
    copy_hut();
    const BlockModel model = std::async(std::launch::async, read, nullptr).get();
    EXPECT_EQ(model.size(), glm::ivec3(3, 4, 3));
    EXPECT_EQ(hut_in(model.region()), hut_in(site().region(hut)));

    other.import_model(model, landing.min, {.quarter_turns = 1, .with_air = true, .mirrored = {true, false, false}});
    EXPECT_EQ(hut_in(other.region(landing)), pasted_in(site(), "rotate 90 mirror x"));
}

TEST_P(Clipboards, AModelBecomesTheClipboardWithoutAStep) {
    other.run("set 1,1,1 gold");
    other.run("copy 0,-1,0:2,2,2");
    site().set_clipboard(other.clipboard());
    EXPECT_THAT(refusal_of("undo"), HasSubstr("nothing to undo"));
    EXPECT_EQ(pasted_in(site()), pasted_in(other));
}

TEST_P(Clipboards, AKeptClipboardIsTheSameInAnotherWorldAndHasNothingFromAroundItsBox) {
    site().run("set 900000029,0,0 sand");
    copy_hut();
    EXPECT_EQ(site().run("clipboard save"), "clipboard: kept as 'Clipboard 1'");
    other.run("clipboard load clipboard 1");
    EXPECT_EQ(pasted_in(other), hut_in(site().region(hut)));

    site().run("set 900000029,0,0 lamp");
    copy_hut();
    EXPECT_EQ(site().run("clipboard save"), "clipboard: kept as 'Clipboard 2'");
    EXPECT_TRUE(bytes_of("Clipboard 2") == bytes_of("Clipboard 1"));
}

INSTANTIATE_TEST_SUITE_P(OwnAndGuests, Clipboards, ::testing::Bool());

using KeptFiles = Clipboards;

TEST_P(KeptFiles, ANameIsTextAndNeverOverwritesAnother) {
    copy_hut();
    for (const std::string name : {"../up", "a/b\\c:d", "..", "con", "100%41", "Häuschen", "way to go"}) {
        site().run("clipboard save " + name);
        EXPECT_THAT(site().run("clipboard list"), HasSubstr(name));
        EXPECT_THAT(other.run("clipboard load " + name), HasSubstr("loaded"));
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "kept"), {}), 7);
    EXPECT_THAT(refusal_of("clipboard save CON"), HasSubstr("kept as 'con' already"));
    EXPECT_THAT(refusal_of("clipboard rename .. to Con"), HasSubstr("kept as 'con' already"));
    EXPECT_THAT(refusal_of("clipboard save " + std::string(65, 'a')), HasSubstr("1 to 64 bytes"));
    EXPECT_THAT(refusal_of("clipboard save a\x1b"
                           "b"),
                HasSubstr("control characters"));

    EXPECT_EQ(site().run("clipboard rename way to go to Way to Go"), "clipboard: renamed to 'Way to Go'");
    site().run("clipboard delete way to go");
    EXPECT_THAT(refusal_of("clipboard load Way to Go"), HasSubstr("no clipboard is kept as 'Way to Go'"));
}

TEST_P(KeptFiles, ADamagedOrNewerFileIsRefusedAndTheClipboardStays) {
    copy_hut();
    site().run("clipboard save hut");
    const std::string whole = bytes_of("hut");
    const auto refusal_with = [&](const std::string& bytes) {
        std::ofstream(folder / "kept/bad.fsclip", std::ios::binary) << bytes;
        return refusal_of("clipboard load bad");
    };
    EXPECT_THAT(refusal_with("text"), HasSubstr("bad.fsclip': it is no clipboard"));
    EXPECT_THAT(refusal_with(std::string(whole).replace(11, 1, "\2")), HasSubstr("use a newer Fieldstone"));
    for (std::size_t size = 12; size < whole.size(); size += 97) {
        EXPECT_THAT(refusal_with(whole.substr(0, size)), HasSubstr("damaged"));
    }
    EXPECT_THAT(refusal_with(std::string(whole).replace(whole.size() - 30, 4, "junk")), HasSubstr("damaged"));
    EXPECT_EQ(pasted_in(site()), hut_in(site().region(hut)));
}

TEST_P(KeptFiles, ACustomBlockIsKeptAndAWorldThatLacksItSaysSo) {
    register_block({.name = "kept.tile", .side = plain_texture({1, 2, 3, 255})});
    Site first = create("first.fsw");
    first.run("set 0,0,0 kept.tile");
    first.run("copy 0,0,0:0,0,0");
    first.clipboard().save(folder / "tile.fsclip");
    const BlockModel tile(folder / "tile.fsclip");
    EXPECT_EQ(name_at(tile.region()), "kept.tile");
    EXPECT_THAT(error_of([&] { other.set_clipboard(tile); }), HasSubstr("this world has no block 'kept.tile'"));
}

INSTANTIATE_TEST_SUITE_P(Own, KeptFiles, ::testing::Values(false));

}  // namespace
}  // namespace fieldstone::testing
