#include "base/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "base/draft_file.h"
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

std::error_code write_bytes(const fs::path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary);
    if (file) {
        file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
        file.close();
    }
    return file ? std::error_code() : last_error();
}

/// Writes beside the file and renames, so that a reader or a crash never meets half of it.
std::error_code replace_with(const fs::path& path, std::string_view bytes) {
    const DraftFile draft(path);
    std::error_code error = write_bytes(draft.path(), bytes);
    if (!error) {
        fs::rename(draft.path(), path, error);
    }
    return error;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        fail("read", path, last_error());
    }
    constexpr std::size_t piece = 64 << 10;
    std::string bytes;
    std::error_code unknown;
    if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) {
        bytes.reserve(std::min<std::uintmax_t>(size, most) + piece);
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

void write_file(const fs::path& path, std::string_view bytes) {
    // Renaming over a device, a pipe or a link would destroy it.
    std::error_code error;
    if (fs::is_other(path, error)) {
        error = write_bytes(path, bytes);
    } else {
        const fs::path target = fs::weakly_canonical(path, error);
        error = error ? error : replace_with(target, bytes);
    }
    if (error) {
        fail("write", path, error);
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
    fs::create_directories(folder, error);
    if (error) {
        fail("make the folder", folder, error);
    }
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
