#include "formats/file_formats.h"

#include <fmt/format.h>

#include "base/text.h"

namespace fieldstone::formats {
namespace {

bool is_writable(const FileFormat& format) {
    return format.write_blocks != nullptr || format.write_mesh != nullptr || format.write_print != nullptr;
}

/// One field of each format that passes a test.
std::vector<std::string> fields_where(std::string_view FileFormat::*field, auto test) {
    std::vector<std::string> fields;
    for (const FileFormat& format : file_formats) {
        if (std::invoke(test, format)) {
            fields.emplace_back(format.*field);
        }
    }
    return fields;
}

/// One or more names as "a, b or c".
std::string as_alternatives(std::span<const std::string> names) {
    return names.size() == 1 ? names.back() : comma_separated(names.first(names.size() - 1)) + " or " + names.back();
}

}  // namespace

const FileFormat* format_to_read(std::string_view bytes) {
    for (const FileFormat& format : file_formats) {
        if (format.read != nullptr && bytes.starts_with(format.signature) &&
            (format.recognises == nullptr || format.recognises(bytes))) {
            return &format;
        }
    }
    return nullptr;
}

const FileFormat& format_to_write(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    for (const FileFormat& format : file_formats) {
        if (is_writable(format) && format.extension == extension) {
            return format;
        }
    }
    throw Error(fmt::format("the name {} must end in one of {}", in_quotes(file.filename().string()),
                            comma_separated(fields_where(&FileFormat::extension, is_writable))));
}

std::string readable_extensions() {
    return as_alternatives(fields_where(&FileFormat::extension, &FileFormat::read));
}

std::string readable_titles() {
    return as_alternatives(fields_where(&FileFormat::title, &FileFormat::read));
}

std::string writable_extensions() {
    return as_alternatives(fields_where(&FileFormat::extension, is_writable));
}

std::string engine_extensions() {
    return as_alternatives(fields_where(&FileFormat::extension, &FileFormat::write_mesh));
}

std::string printable_extensions() {
    return as_alternatives(fields_where(&FileFormat::extension, &FileFormat::write_print));
}

}  // namespace fieldstone::formats
