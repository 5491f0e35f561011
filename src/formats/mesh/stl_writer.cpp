// Writes binary STL.

#include <glm/geometric.hpp>

#include "base/files/output_file.h"
#include "formats/file_formats.h"
#include "formats/mesh/packing.h"

namespace fieldstone::formats {
namespace {

constexpr std::size_t title_bytes = 80;
constexpr std::size_t header_bytes = title_bytes + 4;

/// The normal is that of the corners as they are stored, which is what a reader checks it against. It is zero for a
/// triangle without an area.
void put_facet(std::string& bytes, glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    const glm::dvec3 area = glm::cross(glm::dvec3(b) - glm::dvec3(a), glm::dvec3(c) - glm::dvec3(a));
    const glm::vec3 normal = area == glm::dvec3(0) ? area : glm::normalize(area);
    put_all_little(bytes, std::array{normal.x, normal.y, normal.z, a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z});
    put_little(bytes, std::uint16_t{0});
}

}  // namespace

void write_stl(const PrintSource& source, const std::filesystem::path& path) {
    OutputFile file(path);
    std::string bytes = "Fieldstone: millimetres, Z up";
    bytes.resize(header_bytes);
    file.write(bytes);
    std::uint32_t triangles = 0;
    source([&](const PrintPart& part) {
        const auto corner = [&](std::size_t i) { return part.positions[part.indices[i]]; };
        bytes.clear();
        for (std::size_t i = 0; i < part.indices.size(); i += 3) {
            put_facet(bytes, corner(i), corner(i + 1), corner(i + 2));
            ++triangles;
        }
        file.write(bytes);
    });
    bytes.clear();
    put_little(bytes, triangles);
    file.overwrite(title_bytes, bytes);
    file.finish();
}

}  // namespace fieldstone::formats
