// Prints the smooth surface of a formula as a Wavefront OBJ: mesh 'hypot(x, z) < 20 - y' > cone.obj
#include <cstdio>

#include <fieldstone/region.h>

int main(int argc, char** argv) try {
    using namespace fieldstone;
    const Terrain terrain(Recipe::from_formula(argc > 1 ? argv[1] : "hypot(hypot(x, z) - 20, y) < 8"));
    for (const MeshPart& part : mesh_of({terrain, {{-32, -32, -32}, {31, 31, 31}}}, {.is_smooth = true})) {
        for (const MeshVertex& vertex : part.vertices) {
            std::printf("v %g %g %g\n", vertex.position.x, vertex.position.y, vertex.position.z);
        }
        for (std::size_t i = 0; i < part.indices.size(); i += 3) {
            std::printf("f %u %u %u\n", part.indices[i] + 1, part.indices[i + 1] + 1, part.indices[i + 2] + 1);
        }
    }
} catch (const fieldstone::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
