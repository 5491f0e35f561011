// Wavefront OBJ. It has no colours for vertices, so each plain colour is a material. Nor has it instances or parents.

#include <set>

#include <fmt/compile.h>

#include "base/files/output_file.h"
#include "base/text.h"
#include "formats/file_formats.h"
#include "formats/mesh/mesh_source.h"
#include "formats/mesh/obj_companions.h"
#include "texture/block_colours.h"

namespace fieldstone::formats {
namespace {

/// Readers hold indices in 32 bits with a sign.
constexpr MeshFormat obj{.name = ".obj file",
                         .vertex_bytes = 32,
                         .most_bytes = std::uint64_t{32} * 0x7fff'ffffU,
                         .limit = "2,147,483,647 vertices"};

/// Further colours are rounded to 16 levels a channel, which makes at most as many again.
constexpr std::size_t most_exact_colours = 4096;

/// Positions, places in textures and normals are numbered apart.
struct ObjIndices {
    std::uint32_t position = 0;
    std::uint32_t uv = 0;
    std::uint32_t normal = 0;
};

/// A patch as text, but for its faces, whose numbers depend on the earlier groups.
struct Group {
    struct Triangle {
        std::uint32_t colour = 0;
        std::array<ObjIndices, 3> corners;
    };

    Material material;
    bool is_collision = false;  ///< it has no normals
    std::string lines;
    ObjIndices counts;
    std::vector<Triangle> triangles;  ///< sorted by colour
};

Group group_of(const Material& material, const Patch& patch, bool is_collision) {
    Group group{.material = material, .is_collision = is_collision};
    fmt::memory_buffer lines;
    const auto out = fmt::appender(lines);
    std::vector<ObjIndices> numbers;
    numbers.reserve(patch.vertices.size());
    glm::vec3 last_normal(0);
    for (const auto& [position, normal, uv, colour] : patch.vertices) {
        fmt::format_to(out, FMT_COMPILE("v {} {} {}\n"), position.x, position.y, position.z);
        ++group.counts.position;
        // Plain faces share one place too, as some readers drop faces without any from a file that has textures.
        if (!material.is_plain() || group.counts.uv == 0) {
            fmt::format_to(out, FMT_COMPILE("vt {} {}\n"), uv.x, 1 - uv.y);
            ++group.counts.uv;
        }
        if (!is_collision && normal != last_normal) {
            fmt::format_to(out, FMT_COMPILE("vn {} {} {}\n"), normal.x, normal.y, normal.z);
            ++group.counts.normal;
            last_normal = normal;
        }
        numbers.push_back(group.counts);
    }
    group.lines = fmt::to_string(lines);
    for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
        const std::span corners = std::span(patch.indices).subspan(i, 3);
        group.triangles.push_back({material.is_plain() ? patch.vertices[corners[0]].colour : 0,
                                   {numbers[corners[0]], numbers[corners[1]], numbers[corners[2]]}});
    }
    std::ranges::stable_sort(group.triangles, {}, &Group::Triangle::colour);
    return group;
}

class ObjWriter final : public SceneWriter {
public:
    explicit ObjWriter(const std::filesystem::path& path) : file_(path), companions_(path) {
        file_.write(fmt::format("# Fieldstone: a block is 1, Y up\nmtllib {}\n", companions_.library_name()));
    }

    [[nodiscard]] const MeshFormat& format() const override { return obj; }

    [[nodiscard]] Commit encode(const SceneObject& object, const Patches& patches) override {
        std::vector<Group> groups;
        groups.reserve(patches.size());
        for (const auto& [material, patch] : patches) {
            groups.push_back(group_of(material, patch, object.is_collision));
        }
        return [this, name = object.name, groups = std::move(groups)] { gather(name, groups); };
    }

    void end_objects() override {
        while (!waiting_.empty()) {
            begin_object(waiting_.begin()->first);
        }
    }

    /// No file gets its name before all are written.
    void finish(Exported& exported) {
        companions_.finish(library());
        file_.finish();
        exported.summary +=
            fmt::format(", with {} and {}", companions_.library_name(), counted(textured_.size(), "texture"));
        if (has_rounded_colours_) {
            exported.notes.push_back(
                fmt::format("beyond the first {}, colours are approximated by 16 levels a channel; .glb keeps them all",
                            counted(most_exact_colours, "colour")));
        }
    }

private:
    struct WaitingObject {
        std::vector<Group> groups;
        std::size_t bytes = 0;
    };

    /// One object is being written, and the others wait for its end. An object that outgrows the wait interrupts it.
    void gather(const std::string& name, const std::vector<Group>& groups) {
        for (const Group& group : groups) {
            if (name == current_) {
                add(group);
                continue;
            }
            WaitingObject& object = waiting_[name];
            object.groups.push_back(group);
            object.bytes += group.lines.size() + group.triangles.size() * sizeof(Group::Triangle);
            if (object.bytes > gathered_bytes) {
                begin_object(name);
            }
        }
    }

    void begin_object(const std::string& name) {
        current_ = name;
        file_.write(fmt::format("o {}\n", current_));
        const auto object = waiting_.extract(current_);
        for (const Group& group : object.mapped().groups) {
            add(group);
        }
    }

    void add(const Group& group) {
        fmt::memory_buffer faces;
        const auto out = fmt::appender(faces);
        for (std::size_t i = 0; i < group.triangles.size(); ++i) {
            const auto& [colour, corners] = group.triangles[i];
            if (i == 0 || colour != group.triangles[i - 1].colour) {
                fmt::format_to(out, "usemtl {}\n", use(group, colour));
            }
            faces.push_back('f');
            for (const ObjIndices& corner : corners) {
                fmt::format_to(out, FMT_COMPILE(" {}/{}"), written_.position + corner.position,
                               written_.uv + corner.uv);
                if (!group.is_collision) {
                    fmt::format_to(out, FMT_COMPILE("/{}"), written_.normal + corner.normal);
                }
            }
            faces.push_back('\n');
        }
        file_.write(group.lines);
        file_.write({faces.data(), faces.size()});
        written_.position += group.counts.position;
        written_.uv += group.counts.uv;
        written_.normal += group.counts.normal;
    }

    static std::string name_of(std::uint32_t colour) { return fmt::format("colour_{:06x}", colour); }

    /// Returns the name that the material library will have for a material or a colour.
    std::string use(const Group& group, std::uint32_t colour) {
        if (group.is_collision) {
            has_collision_ = true;
            return "collision";
        }
        if (!group.material.is_plain()) {
            textured_.insert(group.material);
            return std::string(group.material.texture);
        }
        if (colours_.size() >= most_exact_colours && !colours_.contains(colour)) {
            colour = texture::rgb_of((texture::channels_of(colour) + 8) / 17 * 17);
            has_rounded_colours_ = true;
        }
        colours_.insert(colour);
        return name_of(colour);
    }

    [[nodiscard]] std::string library() {
        std::string text;
        const auto begin = [&](std::string_view name, glm::dvec3 colour) {
            text += fmt::format("\nnewmtl {}\nillum 1\nKd {:.4g} {:.4g} {:.4g}\nKs 0 0 0\n", name, colour.r, colour.g,
                                colour.b);
        };
        for (const Material& material : textured_) {
            begin(material.texture, glm::dvec3(1));
            const std::string picture = companions_.add_picture(material.texture, material.png());
            text += fmt::format("map_Kd {}\n", picture);
            if (material.is_cut_out() || material.is_blended()) {
                const std::string name = fmt::format("{}_opacity", material.texture);
                text += fmt::format("map_d {}\n", companions_.add_picture(name, material.opacity_png()));
            }
            if (material.is_emissive()) {
                text += fmt::format("Ke 1 1 1\nmap_Ke {}\n", picture);
            }
        }
        for (const std::uint32_t colour : colours_) {
            begin(name_of(colour), glm::dvec3(texture::channels_of(colour)) / 255.0);
        }
        if (has_collision_) {
            begin("collision", glm::dvec3(1));
            text += "d 0\n";
        }
        return text;
    }

    OutputFile file_;
    ObjCompanions companions_;
    std::string current_;  ///< the name of the object that is being written
    std::map<std::string, WaitingObject> waiting_;
    ObjIndices written_;
    std::set<Material> textured_;
    std::set<std::uint32_t> colours_;
    bool has_rounded_colours_ = false;
    bool has_collision_ = false;
};

}  // namespace

Exported write_obj(const MeshSource& source, const std::filesystem::path& path) {
    ObjWriter writer(path);
    Exported exported = source.stream(writer);
    writer.finish(exported);
    return exported;
}

}  // namespace fieldstone::formats
