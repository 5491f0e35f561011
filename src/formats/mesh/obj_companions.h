#pragma once

#include <list>

#include "base/files/output_file.h"

namespace fieldstone::formats {

/// The files beside an .obj, which the user has not named. A name that is taken gets a number, unless its file is the
/// very picture that is wanted, or the library that an earlier export wrote for this .obj and nobody has changed.
class ObjCompanions {
public:
    explicit ObjCompanions(const std::filesystem::path& obj);

    [[nodiscard]] const std::string& library_name() const { return library_name_; }

    /// Returns the name that the picture's file will have. Throws `Error`.
    [[nodiscard]] std::string add_picture(std::string_view name, const std::string& png);

    /// Writes the material library, and only then gives each file its name. Throws `Error`.
    void finish(const std::string& library);

private:
    /// The first of STEM.EXTENSION, STEM_2.EXTENSION and so on that is unused, or whose bytes `are_ours`.
    template <typename Test>
    [[nodiscard]] std::string choose_name(const std::string& stem, std::string_view extension, Test are_ours) const;

    [[nodiscard]] std::string with_heading(std::string_view library) const;

    std::filesystem::path obj_;
    std::string stem_;  ///< the .obj's name, without the characters that some readers misread
    std::string library_name_;
    std::list<OutputFile> files_;
};

}  // namespace fieldstone::formats
