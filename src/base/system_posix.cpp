#include <cstdlib>
#include <ctime>
#include <fstream>

#include <fcntl.h>
#include <unistd.h>

#include "base/system.h"

namespace fieldstone {
namespace {

namespace fs = std::filesystem;

fs::path xdg_folder(const char* variable, const char* under_home) {
    const fs::path folder = environment(variable).value_or("");
    return folder.is_absolute() ? folder : home_folder() / under_home;
}

}  // namespace

std::optional<std::string> environment(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

void set_environment(const std::string& name, const std::string& value) {
    value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1);
}

fs::path home_folder() {
    return environment("HOME").value_or(".");
}

fs::path data_home() {
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

fs::path config_home() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

bool may_write(const fs::path& file) {
    return access(file.c_str(), W_OK) == 0;
}

void sync_name_of(const fs::path& file) {
    if (const int folder = open(fs::absolute(file).parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

std::size_t resident_bytes() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmRSS:") {
    }
    std::size_t kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024;
}

double thread_seconds() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

}  // namespace fieldstone
