#pragma once

// Readers of the .glb and .obj files that tests export.

#include <sstream>

#include <nlohmann/json.hpp>

#include "exchange/meshes.h"

namespace fieldstone::testing {

class Glb {
public:
    using Json = nlohmann::json;

    explicit Glb(const std::string& bytes)
        : json_(Json::parse(bytes.substr(20, value_at<std::uint32_t>(bytes, 12)))),
          data_(bytes.substr(28 + value_at<std::uint32_t>(bytes, 12))) {
        EXPECT_EQ(value_at<std::uint32_t>(bytes, 8), bytes.size());
    }

    [[nodiscard]] const Json& json() const { return json_; }

    [[nodiscard]] const Json& material(std::string_view name) const {
        return json_["materials"][primitive(name)["material"].get<int>()];
    }

    /// The first primitive of a material.
    [[nodiscard]] const Json& primitive(std::string_view material) const {
        for (const Json& mesh : json_["meshes"]) {
            for (const Json& primitive : mesh["primitives"]) {
                if (material_of(primitive) == material) {
                    return primitive;
                }
            }
        }
        throw Error("no faces are of " + std::string(material));
    }

    template <typename Value>
    [[nodiscard]] std::vector<Value> attribute(std::string_view material, const char* name) const {
        return values<Value>(primitive(material)["attributes"][name]);
    }

    /// The names of the meshes that start so.
    [[nodiscard]] std::vector<std::string> names(std::string_view start = "") const {
        std::vector<std::string> found;
        for (const Json& mesh : json_["meshes"]) {
            if (const std::string name = mesh["name"]; name.starts_with(start)) {
                found.push_back(name);
            }
        }
        return found;
    }

    /// The nodes under a parent.
    [[nodiscard]] std::vector<Json> children_of(std::string_view parent) const {
        std::vector<Json> found;
        for (const Json& node : json_["nodes"]) {
            for (const int child : node["name"] == parent ? node["children"] : Json::array()) {
                found.push_back(json_["nodes"][child]);
            }
        }
        return found;
    }

    /// The triangles of the meshes whose names start so, each mesh once; with a material, only those that have it.
    [[nodiscard]] std::vector<Triangle> triangles(std::string_view start = "", std::string_view material = "") const {
        std::vector<Triangle> found;
        for (const Json& mesh : json_["meshes"]) {
            for (const Json& primitive : mesh["primitives"]) {
                if (mesh["name"].get<std::string>().starts_with(start) &&
                    (material.empty() || material_of(primitive) == material)) {
                    add_triangles(primitive, found);
                }
            }
        }
        return found;
    }

    [[nodiscard]] std::vector<Triangle> triangles_of_mesh(int number) const {
        std::vector<Triangle> found;
        for (const Json& primitive : json_["meshes"][number]["primitives"]) {
            add_triangles(primitive, found);
        }
        return found;
    }

private:
    [[nodiscard]] std::string material_of(const Json& primitive) const {
        return json_["materials"][primitive["material"].get<int>()]["name"];
    }

    void add_triangles(const Json& primitive, std::vector<Triangle>& triangles) const {
        const auto positions = values<glm::vec3>(primitive["attributes"]["POSITION"]);
        std::vector<std::uint32_t> indices;
        if (const int number = primitive["indices"]; json_["accessors"][number]["componentType"] == 5123) {
            std::ranges::copy(values<std::uint16_t>(number), std::back_inserter(indices));
        } else {
            indices = values<std::uint32_t>(number);
        }
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            triangles.push_back({positions.at(indices[i]), positions.at(indices[i + 1]), positions.at(indices[i + 2])});
        }
    }

    template <typename Value>
    [[nodiscard]] std::vector<Value> values(int index) const {
        const Json& accessor = json_["accessors"][index];
        const Json& view = json_["bufferViews"][accessor["bufferView"].get<int>()];
        const std::size_t first = view.value("byteOffset", 0) + accessor.value("byteOffset", 0);
        const std::size_t stride = view.value("byteStride", sizeof(Value));
        std::vector<Value> all(accessor["count"].get<std::size_t>());
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = value_at<Value>(data_, first + i * stride);
        }
        return all;
    }

    Json json_;
    std::string data_;
};

inline std::vector<Triangle> triangles_of_obj(const std::string& text) {
    std::vector<glm::dvec3> positions;
    std::vector<Triangle> triangles;
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        if (word == "v") {
            glm::dvec3& position = positions.emplace_back();
            words >> position.x >> position.y >> position.z;
        } else if (word == "f") {
            for (glm::dvec3& corner : triangles.emplace_back()) {
                words >> word;
                corner = positions.at(std::stoi(word) - 1);
            }
        }
    }
    return triangles;
}

/// How many edges lack a partner that runs the other way. It is 0 for a closed surface without T-junctions.
inline int unpaired_edges_of(const std::vector<Triangle>& triangles) {
    std::map<std::array<double, 6>, int> surplus;
    for (const Triangle& triangle : triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::dvec3 from = triangle[i];
            const glm::dvec3 to = triangle[(i + 1) % 3];
            ++surplus[{from.x, from.y, from.z, to.x, to.y, to.z}];
            --surplus[{to.x, to.y, to.z, from.x, from.y, from.z}];
        }
    }
    int count = 0;
    for (const auto& [edge, more] : surplus) {
        count += std::max(more, 0);
    }
    return count;
}

inline double whole_area_of(const std::vector<Triangle>& triangles) {
    double area = 0;
    for (const Triangle& triangle : triangles) {
        area += glm::length(area_of(triangle));
    }
    return area;
}

/// Exports small landscapes.
class SceneFiles : public MeshExport {
protected:
    /// Hills around y = 0 with a lake below that, sand up to y = 2, and grass above. `more` follows in the recipe.
    static Region hills(int side, const std::string& more = "") {
        const Recipe recipe = Recipe::parse(R"toml(version = 2
            terrain = { solid = "y < 6 * sin(x / 9) * cos(z / 11) + 1", water = "y < 0" }
            paint = [{ block = "sand", where = "y < 2" }, { block = "grass" }]
            )toml" + more);
        return {Terrain(recipe), {{0, -8, 0}, {side - 1, 23, side - 1}}};
    }

    Glb glb_of(const Region& region, const ExportOptions& options = {}) {
        progress.reset();
        exported = export_region(region, folder / "scene.glb", options, &progress);
        return Glb(read("scene.glb"));
    }

    Exported exported;
};

}  // namespace fieldstone::testing
