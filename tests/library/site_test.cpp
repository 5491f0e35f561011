#include "library/library.h"

namespace fieldstone::testing {
namespace {

TEST_F(Library, ASiteKeepsItsEditsAndTheirHistory) {
    {
        Site site = create();
        site.fill({{3, 3, 3}, {0, 0, 0}}, bricks);
        for (int x = 0; x < 600; ++x) {
            site.set_block({x, 9, 0}, Block::coloured(x));
        }
        EXPECT_EQ(site.run("set 0,20,0 glass"), "set: 1 block");
        EXPECT_THAT(error_of([&] { return Site::open(folder / "a.fsw"); }), HasSubstr("in use"));
        site.flush();
        EXPECT_EQ(census_of(Site::read(folder / "a.fsw").region({{0, 0, 0}, {599, 20, 3}})).solid, 64 + 600 + 1);
    }
    Site site = Site::open(folder / "a.fsw");
    site.run("undo");
    EXPECT_EQ(name_at(site.region(cell({0, 20, 0}))), "air");
    EXPECT_EQ(name_at(site.region(cell({599, 9, 0}))), "#000257");
}

TEST_F(Library, ASiteSaysWhyItRefuses) {
    Site site = create();
    EXPECT_THAT(error_of([&] { return create(); }), HasSubstr("exists already"));
    EXPECT_THAT(error_of([&] { return site.run("fil 0,0,0:1,1,1 stone"); }), HasSubstr("did you mean 'fill'"));
    EXPECT_THAT(error_of([&] { return site.run("undo"); }), HasSubstr("nothing to undo"));
    EXPECT_THAT(error_of([&] { site.set_block({0, world_limit + 1, 0}, bricks); }), HasSubstr("outside the world"));
    EXPECT_THAT(error_of([&] { site.set_recipe(Recipe::from_formula("y < hieght")); }), HasSubstr("hieght"));
    EXPECT_EQ(site.recipe().text(), ground.text());

    Site reader = Site::read(folder / "a.fsw");
    World world(reader, nearby);
    EXPECT_THAT(error_of([&] { reader.fill({}, bricks); }), HasSubstr("opened to be read"));
    EXPECT_THAT(error_of([&] { world.set_block({}, bricks); }), HasSubstr("opened to be read"));
    EXPECT_THAT(error_of([&] { return World(reader, nearby).view(); }), HasSubstr("one world"));
    EXPECT_TRUE(comes_to_show(world, {}, blocks::air));
}

TEST_F(Library, AnExportedModelImportsTurned) {
    Site site = create();
    site.fill({{0, 0, 0}, {4, 0, 0}}, bricks);
    export_region(site.region({{0, 0, 0}, {9, 9, 9}}), folder / "wall.schem");
    site.import_model(folder / "wall.schem", {20, 0, 0}, {.quarter_turns = -1});
    EXPECT_EQ(census_of(site.region({{20, 0, 0}, {20, 0, 4}})).blocks.at("bricks"), 5);
}

TEST_F(Library, AWorldAndItsSiteFollowEachOther) {
    Site site = create();
    site.fill(cell({1, 1, 1}), bricks);
    World world(site, nearby);
    std::vector<Edit> heard;
    int heard_by_site = 0;
    world.on_edit([&](const Edit& edit) { heard.push_back(edit); });
    site.on_edit([&](const Edit&) { ++heard_by_site; });
    ASSERT_TRUE(comes_to_show(world, {1, 1, 1}, bricks));

    world.set_block({2, 2, 2}, bricks);
    EXPECT_EQ(world.block_at({2, 2, 2}), bricks);
    EXPECT_EQ(name_at(world.region(cell({2, 2, 2}))), "bricks");
    site.run("fill 3,3,3:5,5,5 glass");
    EXPECT_EQ(name_at(site.region(cell({2, 2, 2}))), "bricks");
    EXPECT_TRUE(comes_to_show(world, {4, 4, 4}, Block::named("glass")));
    ASSERT_EQ(heard.size(), 2);
    EXPECT_EQ(heard_by_site, 2);
    EXPECT_EQ(heard[0].block, bricks);
    EXPECT_EQ(heard[0].box, cell({2, 2, 2}));
    EXPECT_TRUE(heard[1].box.contains({5, 5, 5}) && !heard[1].block);

    site.set_recipe(Recipe::from_formula("y < 9"));
    EXPECT_TRUE(comes_to_show(world, {0, 8, 0}, blocks::stone));
    EXPECT_EQ(world.block_at({2, 2, 2}), bricks);
}

TEST_F(Library, AWorldKeepsItsSiteOpen) {
    {
        std::optional<Site> site = create();
        site->on_edit([](const Edit&) { ADD_FAILURE() << "its site has gone"; });
        World world(*site, nearby);
        site.reset();
        bool is_kept = false;
        world.on_edit([&](const Edit&) { is_kept = true; });
        world.set_block({0, 3, 0}, bricks);
        EXPECT_TRUE(eventually([&] {
            world.update({});
            return is_kept;
        }));
    }
    EXPECT_EQ(name_at(Site::open(folder / "a.fsw").region(cell({0, 3, 0}))), "bricks");
}

}  // namespace
}  // namespace fieldstone::testing
