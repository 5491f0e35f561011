#include "base/files/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "base/files/held_file.h"
#include "base/files/output_file.h"
#include "base/system.h"
#include "base/text.h"
#include "fieldstone/error.h"

namespace fieldstone {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

[[noreturn]] void fail(std::string_view verb, const fs::path& path, std::error_code cause) {
    throw Error(fmt::format("cannot {} '{}': {}", verb, printable(path.string()), cause.message()));
}

/// SQLite has locks on a save and on the index of its log.
bool is_part_of_open_save(const fs::path& file) {
    std::error_code ignored;
    const std::string name = fs::weakly_canonical(file, ignored).string();
    const bool is_companion = name.ends_with("-shm") || name.ends_with("-wal") || name.ends_with("-lock");
    return is_held(file) || (is_companion && is_held(name.substr(0, name.rfind('-'))));
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most) {
    if (is_part_of_open_save(path)) {
        throw Error(fmt::format("cannot read '{}': it is a save, and open at the moment", printable(path.string())));
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        fail("read", path, last_error());
    }
    constexpr std::size_t piece = 64 << 10;
    std::string bytes;
    std::error_code unknown;
    if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) {
        bytes.reserve(static_cast<std::size_t>(std::min<std::uintmax_t>(size, most)) + piece);
    }
    while (file && bytes.size() < most) {
        const std::size_t before = bytes.size();
        bytes.resize(std::min(before + piece, most));
        file.read(&bytes[before], static_cast<std::streamsize>(bytes.size() - before));
        bytes.resize(before + static_cast<std::size_t>(file.gcount()));
    }
    if (file.bad()) {
        fail("read", path, last_error());
    }
    return bytes;
}

void require_safe_to_write(const fs::path& file, std::span<const std::string> inputs) {
    const std::string name = printable(file.string());
    if (is_part_of_open_save(file)) {
        throw Error(fmt::format("cannot write '{}': it is a save that is open; choose another name", name));
    }
    if (const std::optional<FileId> id = id_of(file); id && std::ranges::count(inputs, id, id_of) > 0) {
        throw Error(fmt::format("cannot write '{}': it is an input of this world; choose another name", name));
    }
}

void write_file(const fs::path& path, std::string_view bytes) {
    if (std::error_code ignored; !fs::is_other(path, ignored)) {
        OutputFile file(path);
        file.write(bytes);
        return file.finish();
    }
    std::ofstream device(path, std::ios::binary);
    if (!device.write(bytes.data(), std::ssize(bytes)).flush()) {
        fail("write", path, last_error());
    }
}

void rename_file(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    if (error) {
        fail("rename", from, error);
    }
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> missing;
    for (fs::path next = folder; next.has_relative_path() && !fs::exists(next, error); next = next.parent_path()) {
        missing.push_back(next);
    }
    fs::create_directories(folder, error);
    if (error) {
        fail("make the folder", folder, error);
    }
    std::ranges::for_each(missing, sync_name_of);
}

std::vector<fs::path> newest_files(const fs::path& folder, std::string_view extension, std::size_t most) {
    std::vector<std::pair<fs::file_time_type, fs::path>> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (std::error_code ignored;
            entry->is_regular_file(ignored) && lower_case(entry->path().extension().string()) == extension) {
            found.emplace_back(entry->last_write_time(ignored), entry->path());
        }
    }
    std::ranges::sort(found, std::greater());
    found.resize(std::min(found.size(), most));
    std::vector<fs::path> files;
    std::ranges::transform(found, std::back_inserter(files), [](const auto& file) { return file.second; });
    return files;
}

std::string file_stem_for(std::string_view title) {
    std::string stem;
    for (const char c : lower_case(title.substr(0, 40))) {
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
            stem += c;
        } else if (!stem.empty() && stem.back() != '-') {
            stem += '-';
        }
    }
    return stem.empty() ? "world" : stem.substr(0, stem.find_last_not_of('-') + 1);
}

fs::path unused_path(const fs::path& folder, std::string_view stem, std::string_view extension) {
    std::error_code ignored;  // using the path reports the cause
    fs::path path = folder / fmt::format("{}{}", stem, extension);
    for (int copy = 2; fs::exists(path, ignored); ++copy) {
        path = folder / fmt::format("{}_{}{}", stem, copy, extension);
    }
    return path;
}

fs::path typed_path(std::string_view text, const fs::path& folder, std::string_view extension) {
    text = trimmed(text);
    fs::path path = text.starts_with("~/") ? home_folder() / text.substr(2) : fs::path(text);
    if (path.has_filename() && !path.has_extension()) {
        path += extension;
    }
    return path.has_parent_path() ? path : folder / path;
}

fs::path user_data_folder() {
    return data_home() / "fieldstone";
}

fs::path user_config_folder() {
    return config_home() / "fieldstone";
}

}  // namespace fieldstone
