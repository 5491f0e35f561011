#include <gmock/gmock.h>

#include "formats/model_file.h"
#include "support/model_files.h"

namespace fieldstone::formats {
namespace {

/// The block of a file whose one voxel has the second colour.
std::string voxel_of(std::uint32_t rgb, const std::string& material, Detail detail = Detail::originals) {
    namespace vox = testing::vox;
    std::string palette = "grey" + testing::nbt::number(std::int64_t{rgb} << 8, 4);
    palette.resize(1024);
    const std::string file = vox::file(vox::model({1, 1, 1}, {{0, 0, 0, 2}}) + material + vox::chunk("RGBA", palette));
    return testing::cells_of(read_model(file, {.detail = detail})).at({0, 0, 0});
}

std::string matl_chunk(const testing::vox::Dictionary& entries, int index = 2) {
    return testing::vox::chunk("MATL", testing::vox::numbers({index}) + testing::vox::dictionary(entries));
}

TEST(VoxMaterials, BecomeTheNearestGlassOrLamp) {
    EXPECT_EQ(voxel_of(0x3c78e6, matl_chunk({{"_type", "_glass"}, {"_alpha", "0.7"}})), "blue_glass");
    EXPECT_EQ(voxel_of(0x400808, matl_chunk({{"_type", "_blend"}, {"_trans", "0.5"}})), "red_glass");
    EXPECT_EQ(voxel_of(0x303030, matl_chunk({{"_type", "_glass"}})), "glass");
    EXPECT_EQ(voxel_of(0xffbe50, matl_chunk({{"_type", "_emit"}, {"_emit", "0.9"}})), "orange_lamp");
    EXPECT_EQ(voxel_of(0x108010, matl_chunk({{"_type", "_emit"}, {"_weight", "1"}})), "green_lamp");
    EXPECT_EQ(voxel_of(0x20c0c0, testing::vox::chunk("MATT", testing::vox::numbers({2, 2, 0, 0}))), "cyan_glass");
    EXPECT_EQ(voxel_of(0xeeeeee, testing::vox::chunk("MATT", testing::vox::numbers({2, 3, 0, 0}))), "white_lamp");
}

TEST(VoxMaterials, OthersLeaveAPlainColour) {
    for (const std::string& material :
         {matl_chunk({{"_type", "_metal"}, {"_alpha", "0.7"}}), matl_chunk({{"_type", "_emit"}, {"_emit", "0"}}),
          matl_chunk({{"_type", "_blend"}}), matl_chunk({{"_type", "_glass"}}, 1),
          matl_chunk({{"_type", "_glass"}}, 258), testing::vox::chunk("MATL", testing::vox::numbers({2, 9}))}) {
        EXPECT_EQ(voxel_of(0x3c78e6, material), "#3c78e6");
    }
    EXPECT_EQ(voxel_of(0x3c78e6, matl_chunk({{"_type", "_glass"}}), Detail::cubes), "#3c78e6");
}

TEST(VoxFile, KeepsTheMarginsOfVisibleModelsAndTheScenesOrigin) {
    namespace vox = testing::vox;
    const std::string scene = vox::group(0, {1, 2}) + vox::transform(1, 3, {{"_r", "17"}, {"_t", "10 0 3"}}) +
                              vox::transform(2, 3, {{"_t", "90 0 0"}}, {{"_hidden", "1"}}) + vox::shape(3, 0);
    Progress progress;
    const Model model = read_model(vox::file(vox::model({2, 4, 6}, {{1, 1, 1, 1}}) + scene), {.progress = &progress});
    EXPECT_EQ(model.whole, (Box{{8, 0, -1}, {11, 5, 0}}));
    EXPECT_EQ(model.box, (Box{{10, 1, -1}, {10, 1, -1}}));
    EXPECT_EQ(model.anchor, glm::dvec3(0));
    EXPECT_EQ(progress.fraction(), 1);
}

}  // namespace
}  // namespace fieldstone::formats
