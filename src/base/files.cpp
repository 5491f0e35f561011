#include "base/files.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <random>
#include <system_error>

#include <fmt/core.h>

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
    const fs::path partial = path.parent_path() / fmt::format(".fieldstone-{:08x}.part", std::random_device()());
    std::error_code error = write_bytes(partial, bytes);
    if (!error) {
        fs::rename(partial, path, error);
    }
    std::error_code ignored;
    fs::remove(partial, ignored);
    return error;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        fail("read", path, last_error());
    }
    std::string bytes(most, '\0');
    file.read(bytes.data(), static_cast<std::streamsize>(most));
    if (file.bad()) {
        fail("read", path, last_error());
    }
    return bytes.substr(0, static_cast<std::size_t>(file.gcount()));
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

fs::path user_data_folder() {
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && fs::path(data).is_absolute()) {
        return fs::path(data) / "fieldstone";
    }
    const char* home = std::getenv("HOME");
    return fs::path(home ? home : ".") / ".local/share/fieldstone";
}

}  // namespace fieldstone
