#include <cmath>

#include <gmock/gmock.h>
#include <tiffio.h>

#include "base/files/files.h"
#include "exchange/maps/map_grid.h"
#include "support/errors.h"
#include "support/process.h"
#include "support/saves.h"

namespace fieldstone::exchange {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;
using Engine = MapOptions::Engine;

class MapOfHeights : public ::testing::Test {
protected:
    static Recipe recipe_of(const std::string& solid, const std::string& water = "0 > 1",
                            const std::string& more = "") {
        return Recipe::parse("version = 1\nterrain.solid = '" + solid + "'\nterrain.water = '" + water + "'\n" + more);
    }

    void write(const Region& region, const std::string& name, MapOptions options) {
        options.is_heightmap = true;
        notes = export_map(region, folder / name, options).notes;
    }

    /// Writes a GeoTIFF, and reads its heights.
    void write_floats(const Region& region, const MapOptions& options) {
        write(region, "land.tif", options);
        TIFFSetWarningHandler(nullptr);  // of tags that it does not know
        const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen((folder / "land.tif").c_str(), "r"), TIFFClose);
        ASSERT_NE(tiff, nullptr);
        TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &size.x);
        TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &size.y);
        heights.resize(std::size_t{1} * size.x * size.y);
        for (int row = 0; row < size.y; ++row) {
            ASSERT_EQ(TIFFReadScanline(tiff.get(), &heights[row * size.x], row, 0), 1);
        }
    }

    [[nodiscard]] std::vector<int> levels_in(const std::string& name) const {
        const std::string bytes = read_file(folder / name, 1 << 24);
        std::vector<int> levels;
        for (std::size_t i = 0; i < bytes.size(); i += 2) {
            levels.push_back(static_cast<std::uint8_t>(bytes[i]) + 256 * static_cast<std::uint8_t>(bytes[i + 1]));
        }
        return levels;
    }

    /// Compares each height with `expected(x, z)` at the middle of its pixel.
    template <typename Expected>
    void expect_heights(const Box& box, double stride, Expected expected) const {
        for_each_position({{}, {size.x - 1, 0, size.y - 1}}, [&](BlockPos pixel) {
            const double x = box.min.x + (pixel.x + 0.5) * stride;
            const double z = box.min.z + (pixel.z + 0.5) * stride;
            ASSERT_NEAR(heights[pixel.z * size.x + pixel.x], expected(x, z), 1e-3) << stride << ": " << x << ", " << z;
        });
    }

    [[nodiscard]] std::vector<std::string> files() const {
        std::vector<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
            names.push_back(entry.path().filename().string());
        }
        return names;
    }

    testing::TemporaryFolder folder;
    std::vector<std::string> notes;
    glm::ivec2 size{};
    std::vector<float> heights;
};

TEST_F(MapOfHeights, ThatIsSmoothHasTheFormulasSurfaceAtAnyScale) {
    const auto land = [](double x, double z) { return 20 * std::sin(x / 9) + 0.3 * z + (x > 10.1 ? 90 : 0); };
    const auto level = [](double x, double z) { return 0.31 * z + 0.01 * x + 3.3; };
    const Terrain terrain(
        recipe_of("y < 20 * sin(x / 9) + 0.3 * z + if(x > 10.1, 90, 0)", "y < 0.31 * z + 0.01 * x + 3.3"));
    const Box box{{-40, -50, -20}, {39, 139, 19}};
    for (const double stride : {0.4, 1.0, 2.5, 8.0}) {
        write_floats({terrain, box}, {.stride = stride, .is_smooth = true});
        expect_heights(box, stride, land);
        write_floats({terrain, box}, {.stride = stride, .with_water = true, .is_smooth = true});
        expect_heights(box, stride, [&](double x, double z) { return std::max(land(x, z), level(x, z)); });
        EXPECT_EQ(notes.size(), 1);
    }
}

TEST_F(MapOfHeights, ThatIsSmoothIsExactForCurvedConditionsAndFarFromTheOrigin) {
    const Box dome{{-8, 0, -8}, {7, 19, 7}};
    write_floats({Terrain(recipe_of("x^2 + y^2 + z^2 < 144")), dome}, {.is_smooth = true});
    expect_heights(dome, 1, [](double x, double z) { return std::sqrt(144 - x * x - z * z); });

    const Box far{{999'999'000, 0, 0}, {999'999'039, 19, 0}};
    write_floats({Terrain(recipe_of("y < 2 + (x - 999999000) / 7")), far}, {.is_smooth = true});
    expect_heights(far, 1, [](double x, double) { return 2 + (x - 999'999'000) / 7; });
}

TEST_F(MapOfHeights, ThatIsSmoothShowsWhatWasBuiltAndDug) {
    const Recipe recipe = recipe_of("y < 10.3 + x / 1000", "y < 10.45");
    const auto save = store::Save::begin(recipe, folder / "saves");
    edit::Editor editor(save, "player");
    testing::run(editor, {"fill 0,10,0:7,14,7 bricks", "fill 8,5,0:15,20,7 air", "fill 16,9,0:23,9,7 bricks",
                          "fill 24,10,0:31,11,7 water", "fill 32,0,0:39,3,7 air"});
    const Box box{{0, 0, 0}, {47, 29, 7}};
    for (const double stride : {1.0, 4.0}) {
        write_floats({Terrain(recipe), box, save}, {.stride = stride, .is_smooth = true});
        expect_heights(box, stride, [](double x, double) {
            return x < 32 ? std::array{15, 5, 10, 10}[static_cast<int>(x / 8)] : 10.3 + x / 1000;
        });
        write_floats({Terrain(recipe), box, save}, {.stride = stride, .with_water = true, .is_smooth = true});
        expect_heights(box, stride, [](double x, double) {
            return x < 32 ? std::array{15, 5, 10, 12}[static_cast<int>(x / 8)] : 10.45;
        });
    }
}

TEST_F(MapOfHeights, SaysHowMuchItsBoxClips) {
    const Terrain ramp(recipe_of("y < x - 0.5", "y < 60"));  // the top of the column at x is at y = x
    for (const double stride : {1.0, 5.0}) {
        write({ramp, {{1, 0, 0}, {100, 99, 9}}}, "land.png", {.stride = stride});
        EXPECT_THAT(notes, ElementsAre("black is y = 0 and white is y = 100"));
        write({ramp, {{1, 10, 0}, {100, 79, 9}}}, "land.png", {.stride = stride});
        EXPECT_THAT(notes,
                    ElementsAre("black is y = 10 and white is y = 80", HasSubstr("(20%) the surface is above y = 80"),
                                HasSubstr("(10%) there is no ground from y = 10 to 80")));
        write({ramp, {{1, 0, 0}, {40, 49, 9}}}, "land.png", {.stride = stride});
        EXPECT_EQ(notes.size(), 1);
        write({ramp, {{1, 0, 0}, {40, 49, 9}}}, "land.png", {.stride = stride, .with_water = true});
        EXPECT_THAT(notes, Contains(HasSubstr("(100%) the surface is above y = 50")));
    }
    const Box box{{0, 0, 0}, {3, 9, 3}};
    write({Terrain(recipe_of("y <= 10")), box}, "land.png", {.is_smooth = true});
    EXPECT_EQ(notes.size(), 1);
    write({Terrain(recipe_of("y < 10.2")), box}, "land.png", {.is_smooth = true});
    EXPECT_THAT(notes, Contains(HasSubstr("clipped at the top: in 16 pixels")));
}

TEST_F(MapOfHeights, ThatIsFittedSpansTheLandWhereverItsBoxIs) {
    const Terrain ramp(recipe_of("y < 1000 * floor(x) - 500"));
    for (const Extent box : {Extent{-2000, 3000}, Extent{0, 9}, Extent{-3000, -2990}, Extent{4000, 4010}}) {
        write({ramp, {{0, box.low, 0}, {3, box.high, 0}}}, "land.r16", {.fits_range = true});
        EXPECT_THAT(notes, ElementsAre(HasSubstr("0 is y = -500 and 65,535 is y = 2500"), HasSubstr("--engine")));
        EXPECT_THAT(levels_in("land.r16"), ElementsAre(0, 21'845, 43'690, 65'535));
    }
    const Terrain needles(recipe_of("y < if(x < 1, 900, if(x > 2 and x < 3, -700, 0))"));
    write({needles, {{0, 0, 0}, {3, 9, 0}}}, "land.r16", {.fits_range = true});
    EXPECT_THAT(notes, ElementsAre(HasSubstr("0 is y = -700 and 65,535 is y = 900"), HasSubstr("--engine")));
    write({Terrain(recipe_of("y < 7")), {{0, 0, 0}, {1, 99, 0}}}, "land.raw", {.fits_range = true});
    EXPECT_THAT(levels_in("land.raw"), ElementsAre(0, 0));
    write({Terrain(recipe_of("x > 1 or y < 0")), {{0, -9, 0}, {1, 9, 0}}}, "land.raw", {.fits_range = true});
    EXPECT_THAT(notes, Contains(HasSubstr("1 pixel (50%) the surface is above y = 10")));
}

TEST_F(MapOfHeights, AsAGeoTiffHasNoDataWhereThereIsNoGround) {
    write_floats({Terrain(recipe_of("y < -3 and z > 1")), {{0, -9, 0}, {0, 9, 1}}}, {});
    EXPECT_THAT(heights, ElementsAre(::testing::IsNan(), -3));
}

TEST_F(MapOfHeights, ForAnEngineHasItsSizeAndItsCornersOnThoseOfTheBox) {
    const Terrain plane(recipe_of("y < (x - 0.5) / 4 + (z - 0.5) / 2 - 16"));
    const auto write_for = [&](Engine engine, int length, const std::string& name) {
        write({plane, {{0, -32, 0}, {length, 223, length}}}, name, {.stride = 2, .is_smooth = true, .engine = engine});
        const std::vector<int> levels = levels_in(name);
        const auto side = static_cast<std::size_t>(std::sqrt(levels.size()));
        const auto height_at = [&](std::size_t pixel) { return levels[pixel] * 256.0 / 65'535 - 32; };
        EXPECT_NEAR(height_at(0), -16, 0.003);
        EXPECT_NEAR(height_at(side - 1), 0.25 * length - 16, 0.003);
        EXPECT_NEAR(height_at(levels.size() - 1), 0.75 * length - 16, 0.003);
        return levels.size();
    };
    EXPECT_EQ(write_for(Engine::unity, 256, "land.raw"), 129 * 129);
    EXPECT_EQ(notes.back(),
              "in Unity, enter Depth 16 bit, Resolution 129, Byte Order Windows, Flip Vertically on, "
              "Terrain Size X 256 Y 256 Z 256, Position Y -32");
    EXPECT_EQ(write_for(Engine::unreal, 189, "land.r16"), 127 * 127);
    EXPECT_EQ(notes.back(), "in Unreal, enter Scale X 150 Y 150 Z 50, Location Z 9600");
    EXPECT_EQ(write_for(Engine::godot, 254, "land.r16"), 128 * 128);
    EXPECT_EQ(notes.back(), "in Godot's Terrain3D, enter R16 Size 128 x 128, R16 Range -32 to 224, Vertex Spacing 2");

    write({plane, {{0, -32, 0}, {65, 223, 65}}}, "land.r16", {.stride = 66.0 / 33});
    EXPECT_THAT(notes.back(), HasSubstr("Resolution 33, "));
    write({plane, {{0, -32, 0}, {32, 223, 32}}}, "land.png", {.engine = Engine::unity});
    EXPECT_THAT(notes.back(), HasSubstr("write a .raw file instead"));
}

TEST_F(MapOfHeights, ForAnEngineIsRoundedUpInSizeOrRefused) {
    const auto size_for = [](Engine engine, int width, int length, std::optional<double> stride = {}) {
        return MapGrid({{}, {width - 1, 0, length - 1}}, {.stride = stride, .engine = engine}).size();
    };
    EXPECT_EQ(size_for(Engine::unity, 1024, 1024), glm::ivec2(1025));
    EXPECT_EQ(size_for(Engine::unity, 4097, 4097), glm::ivec2(4097));
    EXPECT_EQ(size_for(Engine::unreal, 99'999, 99'999), glm::ivec2(4033));
    EXPECT_EQ(size_for(Engine::unreal, 8000, 8000, 1), glm::ivec2(8129));
    EXPECT_EQ(size_for(Engine::godot, 300, 1024), glm::ivec2(300, 1024));
    EXPECT_THAT(testing::error_of([&] { return size_for(Engine::unity, 8000, 8000, 1); }), HasSubstr("4,097 pixels"));
    EXPECT_THAT(testing::error_of([&] { return size_for(Engine::unreal, 300, 200); }), HasSubstr("300 x 200"));
    EXPECT_THAT(testing::error_of([&] { return size_for(Engine::godot, 1, 1); }), HasSubstr("at least 2"));
}

TEST_F(MapOfHeights, HasAMaskForEachMaterialAndForWater) {
    const Terrain terrain(
        recipe_of("y < x / 8", "y < 3",
                  "paint = [{ block = 'sand', where = 'z < 40' }, { block = '#c00000', where = 'z < 80' }]"));
    for (const int stride : {1, 8}) {
        write({terrain, {{0, -9, 0}, {63, 19, 119}}}, "land.r16", {.stride = stride, .with_masks = true});
        EXPECT_THAT(notes.back(), HasSubstr("land_mask_NAME.png for each of: c00000, sand, stone, water"));
        const auto expect_mask = [&](const std::string& name, auto is_white) {
            const Image mask = Image::load_png(folder / ("land_mask_" + name + ".png"));
            ASSERT_EQ(mask.size, glm::ivec2(64, 120) / stride);
            for_each_position({{}, {mask.size.x - 1, 0, mask.size.y - 1}}, [&](BlockPos pixel) {
                ASSERT_EQ(mask.at(pixel.x, pixel.z).r,
                          is_white(pixel.x * stride + stride / 2, pixel.z * stride) ? 255 : 0)
                    << name;
            });
        };
        expect_mask("sand", [](int, int z) { return z < 40; });
        expect_mask("c00000", [](int, int z) { return z >= 40 && z < 80; });
        expect_mask("stone", [](int, int z) { return z >= 80; });
        expect_mask("water", [](int x, int) { return x < 20; });
    }
}

TEST_F(MapOfHeights, HasOneMaskForAllTheShapesOfAMaterial) {
    const Terrain terrain(
        recipe_of("y < 0", "0 > 1", "paint = [{ block = 'log_slab', where = 'z < 9' }, { block = 'log[axis=x]' }]"));
    for (const int stride : {1, 8}) {
        write({terrain, {{0, -9, 0}, {63, 9, 63}}}, "land.png", {.stride = stride, .with_masks = true});
        EXPECT_THAT(files(), UnorderedElementsAre("land.png", "land_mask_log.png", "land_mask_water.png"));
    }
}

TEST_F(MapOfHeights, HasOneMaskForAllTheColoursOfAFormula) {
    const Terrain terrain(
        Recipe::parse("version = 2\nterrain.solid = 'y < 0'\npaint = [{ colour = 'rgb(x / 64, z / 64, 0)' }]"));
    write({terrain, {{0, -9, 0}, {63, 9, 63}}}, "land.png", {.with_masks = true});
    EXPECT_THAT(files(), UnorderedElementsAre("land.png", "land_mask_colours.png", "land_mask_water.png"));
}

TEST_F(MapOfHeights, LeavesNoFileIfAMaskWouldReplaceAnInputOrTheBoxIsEmpty) {
    Image({8, 8}).save_png(folder / "land_mask_stone.png");
    write_file(folder / "r.toml", "version = 1\nterrain.solid = \"y < 1 + image('land_mask_stone.png', x, z)\"");
    const std::string before = read_file(folder / "land_mask_stone.png", 1 << 20);
    const Terrain terrain(Recipe::load(folder / "r.toml"));
    for (const std::string name : {"land.png", "land.r16", "land.tif"}) {
        const auto fault_from = [&](int bottom) {
            return testing::error_of([&] {
                write({terrain, {{0, bottom, 0}, {9, 99, 9}}}, name, {.with_masks = true});
            });
        };
        EXPECT_THAT(fault_from(-9), HasSubstr("it is an input"));
        EXPECT_THAT(fault_from(9), HasSubstr("empty"));
    }
    EXPECT_THAT(files(), UnorderedElementsAre("land_mask_stone.png", "r.toml"));
    EXPECT_EQ(read_file(folder / "land_mask_stone.png", 1 << 20), before);
}

TEST_F(MapOfHeights, AloneTakesTheOptionsAndFormatsOfHeights) {
    const auto fault_of = [&](const std::string& name, const MapOptions& options) {
        return testing::error_of([&] {
            export_map({Terrain(recipe_of("y < 0")), {{0, -1, 0}, {9, 9, 9}}}, folder / name, options);
        });
    };
    EXPECT_THAT(fault_of("map.TIF", {}), HasSubstr("only a heightmap can be a .TIF file"));
    EXPECT_THAT(fault_of("map.png", {.is_smooth = true}), HasSubstr("only a heightmap can be smooth"));
}

}  // namespace
}  // namespace fieldstone::exchange
