#include <sstream>

#include <zlib.h>

#include "exchange/prints.h"

namespace fieldstone::exchange {
namespace {

using ::testing::HasSubstr;

/// The content of a deflated entry in a ZIP archive.
std::string zip_entry(const std::string& archive, std::string_view name) {
    const std::size_t found = archive.find(name);  // it ends the entry's header, but for an extra field
    std::string packed = archive.substr(found + name.size() + testing::value_at<std::uint16_t>(archive, found - 2));
    std::string content(1 << 22, '\0');
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(content.data()),
                    .avail_out = static_cast<uInt>(content.size())};
    inflateInit2(&stream, -MAX_WBITS);
    EXPECT_EQ(inflate(&stream, Z_FINISH), Z_STREAM_END);
    inflateEnd(&stream);
    return content.substr(0, stream.total_out);
}

/// The mesh of a .3mf file that has one element to a line.
struct Model3mf {
    explicit Model3mf(const std::string& archive) : text(zip_entry(archive, "3D/3dmodel.model")) {
        std::vector<std::string> palette;
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) {
            const auto value = [&](const std::string& name) {
                const std::size_t found = line.find(" " + name + "=\"");
                return found == std::string::npos ? "0" : line.substr(found + name.size() + 3);
            };
            const auto vertex = [&](const char* name) { return vertices.at(std::stoul(value(name))); };
            if (line.starts_with("<m:color ")) {
                palette.push_back(value("color").substr(0, 7));
            } else if (line.starts_with("<vertex ")) {
                vertices.emplace_back(std::stof(value("x")), std::stof(value("y")), std::stof(value("z")));
            } else if (line.starts_with("<triangle ")) {
                triangles.push_back({vertex("v1"), vertex("v2"), vertex("v3")});
                areas[palette.at(std::stoul(value("p1")))] += glm::length(testing::area_of(triangles.back()));
            }
        }
    }

    std::string text;
    std::vector<glm::dvec3> vertices;
    std::vector<testing::Triangle> triangles;
    std::map<std::string, double> areas;  ///< of each colour
};

using ThreeMf = testing::PrintExport;

TEST_F(ThreeMf, HasTheTrianglesOfTheStlWithEachVertexOnce) {
    const Region region = region_of("hypot(x, y, z) < 7 or hypot(x - 11, y, z) < 2", {{-30, -9, -9}, {14, 9, 9}});
    for (const bool is_smooth : {false, true}) {
        const ExportOptions options{.is_smooth = is_smooth, .fit = 33.3, .drops_loose_pieces = true};
        const Model3mf model(write(region, "a.3mf", options));
        EXPECT_TRUE(model.triangles == print(region, options));
        EXPECT_EQ(model.vertices.size(), model.triangles.size() / 2 + 2);
        EXPECT_THAT(model.text, HasSubstr("<model unit=\"millimeter\""));
    }
    EXPECT_THAT(zip_entry(read("a.3mf"), "_rels/.rels"), HasSubstr("Target=\"/3D/3dmodel.model\""));
    EXPECT_THAT(zip_entry(read("a.3mf"), "[Content_Types].xml"), HasSubstr("3dmodel+xml"));
}

TEST_F(ThreeMf, HasTheColoursOfBlocksAndShapes) {
    const Region region =
        built("void", {"set 0,0,0 #ff8000", "fill 1,0,0:2,0,0 #0000a0", "set 4,0,0 #00ff00_slab"}, grown({}, 4));
    using ::testing::DoubleNear;
    using ::testing::Pair;
    EXPECT_THAT(Model3mf(write(region, "a.3mf")).areas,
                ::testing::ElementsAre(Pair("#0000A0", 9), Pair("#00FF00", DoubleNear(4, 0.1)), Pair("#FF8000", 5)));
}

TEST_F(ThreeMf, ASmoothSurfaceHasTheRecipesPaintAlsoWithABudget) {
    const Recipe recipe = Recipe::parse(R"(version = 1
        terrain = { solid = "hypot(x, y, z) < 10" }
        paint = [{ block = "#ff0000", where = "y > 5" }, { block = "#0000ff" }])");
    for (const std::uint64_t triangles : {100'000, 500}) {
        Model3mf model(write({Terrain(recipe), grown({}, 12)}, "a.3mf", {.is_smooth = true, .triangles = triangles}));
        EXPECT_EQ(model.areas.size(), 2);
        EXPECT_NEAR(model.areas["#FF0000"] / model.areas["#0000FF"], 1.0 / 3, 0.05);
    }
}

}  // namespace
}  // namespace fieldstone::exchange
