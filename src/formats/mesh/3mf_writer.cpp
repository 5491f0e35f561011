// The 3D Manufacturing Format: its core specification, with a colour group from the Materials and Properties Extension.
// A file lists its colours, then its vertices and then its triangles, so the solid is read three times.

#include <map>

#include <fmt/format.h>

#include "formats/file_formats.h"
#include "formats/mesh/zip_writer.h"

namespace fieldstone::formats {
namespace {

constexpr std::string_view package_types = R"(<?xml version="1.0" encoding="UTF-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
)";

constexpr std::string_view package_relationships = R"(<?xml version="1.0" encoding="UTF-8"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
)";

// The extension is not listed as required, so a slicer without colours still reads the shape.
constexpr std::string_view before_colours = R"(<?xml version="1.0" encoding="UTF-8"?>
<model unit="millimeter" xml:lang="en" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" )"
                                            R"(xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02">
<metadata name="Application">Fieldstone</metadata>
<resources>
<m:colorgroup id="1">
)";

constexpr std::string_view before_vertices = R"(</m:colorgroup>
<object id="2" type="model" pid="1" pindex="0">
<mesh>
<vertices>
)";

constexpr std::string_view after_triangles = R"(</triangles>
</mesh>
</object>
</resources>
<build>
<item objectid="2"/>
</build>
</model>
)";

/// Each colour's place in the colour group.
using ColourPlaces = std::map<std::uint32_t, std::uint32_t>;

/// Gathers lines, so that they are compressed in pieces of a good size.
class ModelText {
public:
    explicit ModelText(ZipWriter& archive) : archive_(archive) {}

    template <typename... Values>
    void add(fmt::format_string<Values...> form, Values&&... values) {
        constexpr std::size_t piece_bytes = 1 << 16;
        fmt::format_to(fmt::appender(text_), form, std::forward<Values>(values)...);
        if (text_.size() >= piece_bytes) {
            flush();
        }
    }

    void flush() {
        archive_.write({text_.data(), text_.size()});
        text_.clear();
    }

private:
    ZipWriter& archive_;
    fmt::memory_buffer text_;
};

ColourPlaces put_colours(const PrintSource& source, ModelText& text) {
    ColourPlaces places;
    source([&](const PrintPart& part) {
        for (const std::uint32_t colour : part.colours) {
            if (places.try_emplace(colour, static_cast<std::uint32_t>(places.size())).second) {
                text.add("<m:color color=\"#{:06X}\"/>\n", colour);
            }
        }
    });
    return places;
}

/// A coordinate has the fewest digits that give the same float again, so no two vertices become one.
void put_vertices(const PrintSource& source, ModelText& text) {
    std::uint32_t next = 0;
    source([&](const PrintPart& part) {
        for (std::size_t i = 0; i < part.positions.size(); ++i) {
            if (part.numbers[i] == next) {
                const glm::vec3 at = part.positions[i];
                text.add("<vertex x=\"{}\" y=\"{}\" z=\"{}\"/>\n", at.x, at.y, at.z);
                ++next;
            }
        }
    });
}

/// A triangle without a colour of its own has the object's, which is the first.
void put_triangles(const PrintSource& source, const ColourPlaces& places, ModelText& text) {
    source([&](const PrintPart& part) {
        for (std::size_t triangle = 0; triangle < part.colours.size(); ++triangle) {
            const auto vertex = [&](std::size_t corner) { return part.numbers[part.indices[3 * triangle + corner]]; };
            text.add(R"(<triangle v1="{}" v2="{}" v3="{}")", vertex(0), vertex(1), vertex(2));
            const std::uint32_t place = places.at(part.colours[triangle]);
            place == 0 ? text.add("/>\n") : text.add(" pid=\"1\" p1=\"{}\"/>\n", place);
        }
    });
}

}  // namespace

void write_3mf(const PrintSource& source, const std::filesystem::path& path) {
    ZipWriter archive(path);
    archive.begin_entry("[Content_Types].xml");
    archive.write(package_types);
    archive.begin_entry("_rels/.rels");
    archive.write(package_relationships);
    archive.begin_entry("3D/3dmodel.model");
    ModelText text(archive);
    text.add("{}", before_colours);
    const ColourPlaces places = put_colours(source, text);
    text.add("{}", before_vertices);
    put_vertices(source, text);
    text.add("</vertices>\n<triangles>\n");
    put_triangles(source, places, text);
    text.add("{}", after_triangles);
    text.flush();
    archive.finish();
}

}  // namespace fieldstone::formats
