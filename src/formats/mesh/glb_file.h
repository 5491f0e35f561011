#pragma once

// The container of binary glTF 2.0. Its description comes before its data and is only known after them, so the data
// wait in a second file.

#include <fstream>

#include <nlohmann/json_fwd.hpp>

#include "base/files/output_file.h"
#include "formats/mesh/mesh_source.h"

namespace fieldstone::formats {

inline constexpr MeshFormat glb_format{.name = ".glb file",
                                       .vertex_bytes = 32,
                                       .triangle_bytes = 6,
                                       .most_bytes = 0xffff'ffffU,
                                       .limit = "4 GiB",
                                       .has_instances = true};

/// Everything here throws `Error` if the file cannot be written, or grows too large.
class GlbFile {
public:
    explicit GlbFile(std::filesystem::path path);

    /// Adds an entry to a list of the description, such as "nodes", and returns its index.
    std::size_t add(const char* list, const nlohmann::json& entry);
    std::size_t add_text(const char* list, std::string_view entry);

    /// Adds data and the buffer view of them, which has these further fields. Returns the view's index.
    std::size_t add_view(std::string_view bytes, nlohmann::json view);

    /// The first scene is the default one.
    void finish();

private:
    /// A list is kept as text, which takes a fraction of the memory of a tree of values.
    struct List {
        std::string text;
        std::size_t size = 0;
    };

    void check_spool() const;
    void copy_spool();

    std::filesystem::path path_;
    OutputFile file_;
    DraftFile spool_name_;
    std::fstream spool_;
    std::uint64_t spooled_ = 0;
    std::map<std::string, List> lists_;
};

}  // namespace fieldstone::formats
