# Writes OUTPUT, a C++ file that defines FUNCTION to return the names and bytes of the files that match PATTERN.
cmake_minimum_required(VERSION 3.22)
file(GLOB files "${PATTERN}")
set(entries "")
foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME)
    file(SIZE "${file}" size)
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "        {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"base/embedded_file.h\"
#ifdef __GNUC__
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
#endif
namespace fieldstone {
std::span<const EmbeddedFile> ${FUNCTION}() {
    static constexpr EmbeddedFile files[] = {
${entries}    };
    return files;
}
}
")
