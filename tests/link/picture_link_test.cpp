#include "link/picture_link.h"

#include <random>

#include <gmock/gmock.h>

#include "base/files/files.h"
#include "fieldstone/region.h"
#include "formats/png_writer.h"
#include "link/anonymous_recipe.h"
#include "support/errors.h"
#include "support/process.h"

namespace fieldstone::link {
namespace {

using testing::error_of;
using ::testing::HasSubstr;
using ::testing::Not;

class APicturesLink : public ::testing::Test {
protected:
    APicturesLink() { picture.at(1, 2) = {200, 100, 50, 255}; }

    static std::uint64_t blocks_of(const Recipe& recipe) {
        return census_of(Region{Terrain(recipe), {{0, 0, 0}, {7, 15, 7}}}).hash;
    }

    testing::TemporaryFolder folder;
    Image picture{{4, 4}};
};

TEST_F(APicturesLink, ComesBackFromAPngWhosePixelsAreUnchanged) {
    const Sight sight{
        .recipe = anonymous_recipe(Recipe::built_in("island")), .moment = Moment{.hours = 18}, .lens = {.roll = 5}};
    const PictureLink link = link_for_picture(sight);
    EXPECT_EQ(link.fragment, make_link(sight).fragment);
    EXPECT_EQ(link.note, "");
    write_file(folder / "a.png", png_with_link(picture, link.fragment));
    EXPECT_EQ(find_link_in_file(folder / "a.png"), link.fragment);
    EXPECT_EQ(Image::load_png(folder / "a.png").pixels, picture.pixels);
}

TEST_F(APicturesLink, ThatIsMissingIsNamedAsMissing) {
    const std::string plain = png_with_link(picture, "");
    EXPECT_EQ(plain, formats::png_of(picture));
    EXPECT_FALSE(find_link_in_png(plain));
    EXPECT_FALSE(find_link_in_png(formats::png_of(picture, {"Comment", "#world=flat"})));
    EXPECT_FALSE(find_link_in_file(folder.path()));
    EXPECT_THAT(error_of([&] { return link_in_png(plain); }), HasSubstr("this picture has no link"));
    EXPECT_THAT(error_of([&] { return link_in_png("\xff\xd8\xff"); }), HasSubstr("not a PNG"));
}

TEST_F(APicturesLink, ThatIsDamagedCutOffOrHugeIsRefused) {
    const std::string whole = png_with_link(picture, "#world=flat");
    const std::size_t start = whole.find("#world");
    std::string changed = whole;
    changed[start + 8] = 'r';
    std::string overlong = whole;
    overlong[whole.find("tEXt") - 4] = '\x7f';
    for (const std::string& bytes :
         {changed, overlong, whole.substr(0, start + 9),
          png_with_link(picture, "#formula=" + std::string(2'000'000, 'x')), png_with_link(picture, "castle.fsw")}) {
        EXPECT_THAT(error_of([&] { return find_link_in_png(bytes); }), HasSubstr("cannot be read: it is damaged"));
    }
    EXPECT_EQ(link_in_png(whole.substr(0, whole.find("IDAT") + 6)), "#world=flat") << "the pixels are not read";
}

TEST_F(APicturesLink, HasTheRecipesFilesButNoFolderAndNoComment) {
    const std::string secret = (folder.path() / "secret").string();
    make_folder(secret + "/other");
    picture.save_png(secret + "/hill.png");
    picture.at(3, 3) = {255, 255, 255, 255};
    picture.save_png(secret + "/other/hill.png");
    const std::string text = "version = 2  # was " + secret + "/old.toml\n# fieldstone://secret:7373\n# high / low\n" +
                             "terrain.solid = \"y < 9 * image('" + secret + "/hill.png', x, z) + " +
                             "5 * image(\\\"secret/other/hill.png\\\", x, z)\"\n";
    const Recipe recipe = Recipe::parse(text, "recipe", folder.path());

    const Recipe opened = open_link(link_for_picture({recipe}).fragment, {}).site.recipe();
    EXPECT_THAT(opened.text(), Not(HasSubstr("secret")));
    EXPECT_THAT(opened.text(), Not(HasSubstr("#")));
    EXPECT_THAT(opened.assets(), ::testing::ElementsAre(::testing::Key("2/hill.png"), ::testing::Key("hill.png")));
    EXPECT_EQ(blocks_of(opened), blocks_of(recipe));
}

TEST_F(APicturesLink, HasNoCommentOfAnyKindAndTheSameBlocks) {
    const std::string body = R"toml(  # secret 10.1.2.3:7373, by alice
terms.lift = "2 \u0023 secret"
terrain.solid = """y < lift /* secret
secret */ + x² / 9 // it's secret
  + 1 # secret"""
paint = [{ colour = "#ff8000", where = 'x > 3 # secret' }, { colour = "'#0080ff' # secret" }]
)toml";
    for (const std::string version : {"version = 1", "version = 2"}) {
        const Recipe recipe = Recipe::parse(version + body);
        const Recipe opened = open_link(link_for_picture({recipe}).fragment, {}).site.recipe();
        EXPECT_THAT(opened.text(), Not(HasSubstr("secret")));
        EXPECT_EQ(blocks_of(opened), blocks_of(recipe)) << opened.text();
    }
    for (const Recipe& recipe : {Recipe::from_formula("y < 3 # secret"),
                                 open_link("#formula=x^2 + y^2 + z^2 < 1 // secret", {}).site.recipe()}) {
        EXPECT_THAT(anonymous_recipe(recipe).text(), Not(HasSubstr("secret")));
        EXPECT_EQ(blocks_of(anonymous_recipe(recipe)), blocks_of(recipe));
    }
}

TEST_F(APicturesLink, HasTheBlocksOfEveryBuiltInWorld) {
    const auto blocks_in_column = [](const Recipe& recipe) {
        return census_of(Region{Terrain(recipe), {{0, -32, 0}, {15, 127, 15}}}).hash;
    };
    for (const auto& name : Recipe::built_in_names()) {
        const Recipe recipe = Recipe::built_in(name);
        const Recipe anonymous = anonymous_recipe(recipe);
        EXPECT_THAT(anonymous.text(), Not(HasSubstr("# "))) << name;
        EXPECT_EQ(blocks_in_column(anonymous), blocks_in_column(recipe)) << name;
    }
}

TEST_F(APicturesLink, KeepsCommandsFromWritingOverItsPicture) {
    const std::string bytes = png_with_link(picture, "#world=flat");
    for (const auto& [input, output] : {std::pair("a.png", "a.png"), {"b_mask_grass.png", "b.png"}}) {
        write_file(folder / input, bytes);
        const auto outcome = testing::run_fieldstone(
            {"map", folder / input, "--box", "0,-9,0:7,9,7", "--heightmap", "--masks", "-o", folder / output});
        EXPECT_THAT(outcome.errors, HasSubstr("it is an input of this world"));
        EXPECT_EQ(read_file(folder / input, 1000), bytes);
    }
}

TEST_F(APicturesLink, SaysWhatDoesNotFit) {
    Site site = Site::begin(Recipe::built_in("flat"), folder.path());
    site.run("sculpt 0,0,0:95,63,95 stone hash(x, y, z) < 0.5");
    const PictureLink bare = link_for_picture({site.recipe(), site.region({}).edits});
    EXPECT_THAT(bare.note, HasSubstr("what was built does not fit"));
    EXPECT_EQ(bare.fragment, make_link({anonymous_recipe(site.recipe())}).fragment);

    std::mt19937 random(1);
    std::string text = "version = 2\nterrain.solid = 'y < 0'\nterms.";
    std::generate_n(std::back_inserter(text), 60'000, [&] { return static_cast<char>('a' + random() % 26); });
    const PictureLink none = link_for_picture({Recipe::parse(text + " = '1'")});
    EXPECT_EQ(none.fragment, "");
    EXPECT_THAT(none.note, HasSubstr("the picture has no link"));
}

TEST_F(APicturesLink, IsAWorldForCommandsWhileAPlainPictureIsAHeightmap) {
    write_file(folder / "a.png", png_with_link(picture, "#world=flat&weather=fog&moon=new&roll=4"));
    picture.save_png(folder / "plain.png");
    EXPECT_THAT(testing::run_fieldstone({"link", folder / "a.png"}).output, HasSubstr("&weather=fog&moon=new&roll=4&"));
    EXPECT_EQ(testing::run_fieldstone({"new", folder / "a.fsw", "--from", folder / "a.png"}).errors, "");
    EXPECT_EQ(Site::read(folder / "a.fsw").clock().weather, WeatherKind::fog);
    EXPECT_EQ(testing::run_fieldstone({"new", folder / "b.fsw", "--from", folder / "plain.png"}).errors, "");
    EXPECT_EQ(Site::read(folder / "b.fsw").recipe().name(), "plain");
}

}  // namespace
}  // namespace fieldstone::link
