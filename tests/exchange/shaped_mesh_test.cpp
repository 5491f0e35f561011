#include <glm/glm.hpp>

#include "exchange/meshes.h"

namespace fieldstone::exchange {
namespace {

class ShapedMeshes : public testing::MeshExport {
protected:
    std::vector<MeshPart> parts_after(std::initializer_list<std::string_view> commands) {
        return mesh_of(built("void", commands, {{}, {40, 3, 3}}));
    }

    static std::vector<testing::Triangle> triangles_in(const MeshPart& part) {
        std::vector<testing::Triangle> triangles(part.indices.size() / 3);
        for (std::size_t i = 0; i < part.indices.size(); ++i) {
            triangles[i / 3][i % 3] = part.vertices[part.indices[i]].position;
        }
        return triangles;
    }

    /// The area of each texture.
    using Areas = std::map<std::string, double>;

    Areas areas_after(std::initializer_list<std::string_view> commands) {
        Areas areas;
        for (const MeshPart& part : parts_after(commands)) {
            for (const testing::Triangle& triangle : triangles_in(part)) {
                areas[part.name] += glm::length(testing::area_of(triangle));
            }
        }
        return areas;
    }
};

TEST_F(ShapedMeshes, HaveTheTrueVolumeAndNormals) {
    for (const auto& [command, volume] : {std::pair("set 0,0,0 stone_stairs[half=top]", 0.75),
                                          {"set 0,0,0 stone_slope[facing=east]", 0.5},
                                          {"set 0,0,0 stone_fence", 0.0625}}) {
        const MeshPart part = parts_after({command}).at(0);
        const std::vector<testing::Triangle> triangles = triangles_in(part);
        EXPECT_NEAR(testing::volume_within(triangles), volume, 1e-9) << command;
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            const glm::dvec3 normal = part.vertices[part.indices[3 * i]].normal;
            EXPECT_LT(glm::distance(normal, glm::normalize(testing::area_of(triangles[i]))), 1e-6);
        }
    }
}

TEST_F(ShapedMeshes, LeaveOutOnlyTheFacesThatAreHidden) {
    EXPECT_EQ(areas_after({"fill 31,0,0:32,0,0 stone_slab"}), (Areas{{"stone", 7}}));
    EXPECT_EQ(areas_after({"set 0,0,0 gold", "set 0,1,0 stone_slab"}), (Areas{{"gold", 5}, {"stone", 3}}));
    EXPECT_EQ(areas_after({"set 0,0,0 gold", "set 1,0,0 stone_slab"}), (Areas{{"gold", 6}, {"stone", 3.5}}));
    EXPECT_EQ(areas_after({"set 0,0,0 gold", "set 0,1,0 glass_slab"}), (Areas{{"gold", 6}, {"glass", 3}}));
    EXPECT_EQ(areas_after({"set 0,0,0 glass", "set 0,1,0 stone_slab"}), (Areas{{"glass", 5}, {"stone", 4}}));
    EXPECT_EQ(areas_after({"set 0,0,0 gold_slab[type=top]", "set 1,0,0 stone_slab"}),
              (Areas{{"gold", 4}, {"stone", 4}}));
}

TEST_F(ShapedMeshes, HaveWaterAroundAShapeThatStandsInIt) {
    EXPECT_EQ(areas_after({"set 0,0,0 water", "set 1,0,0 stone_slab[waterlogged=true]"}),
              (Areas{{"water", 9}, {"stone", 4}}));
}

TEST_F(ShapedMeshes, GiveEachPartItsOwnMaterial) {
    EXPECT_EQ(areas_after({"set 0,0,0 torch"}), (Areas{{"planks", 68 / 256.0}, {"lamp", 28 / 256.0}}));
    EXPECT_EQ(parts_after({"set 0,0,0 #ff8000_slab"}).at(0).vertices.at(0).colour, 0xff8000);
    const std::vector<MeshPart> slab = parts_after({"set 0,0,0 bricks_slab"});
    for (const MeshVertex& vertex : slab.at(0).vertices) {
        if (vertex.normal.z == 1) {
            EXPECT_EQ(vertex.uv, glm::vec2(vertex.position.x, 1 - vertex.position.y));
        }
    }
}

TEST_F(ShapedMeshes, TurnTheTexturesOfALyingLog) {
    EXPECT_EQ(areas_after({"fill 0,0,0:4,0,0 log[axis=x]"}), (Areas{{"bark", 20}, {"log_rings", 2}}));
    const std::vector<MeshPart> log = parts_after({"fill 0,0,0:4,0,0 log[axis=x]"});
    for (const MeshVertex& vertex : log.at(0).vertices) {
        EXPECT_EQ(vertex.uv.y, 5 - vertex.position.x);
    }
}

TEST_F(ShapedMeshes, AreCubesOrNothingInASmoothSurface) {
    const auto smooth_after = [&](std::string_view command) {
        return write(built("void", {"set 0,0,0 stone", command}, {{}, {3, 3, 3}}), "a.stl", {.is_smooth = true});
    };
    EXPECT_EQ(smooth_after("set 1,0,0 stone_stairs"), smooth_after("set 1,0,0 stone"));
    EXPECT_EQ(smooth_after("set 1,0,0 torch"), smooth_after("set 1,0,0 water"));
}

}  // namespace
}  // namespace fieldstone::exchange
