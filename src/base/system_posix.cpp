#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <fstream>

#include <fcntl.h>
#include <sys/stat.h>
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

std::error_code create_file(const fs::path& file, fs::perms most) {
    const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, static_cast<mode_t>(most));
    return {descriptor >= 0 && close(descriptor) == 0 ? 0 : errno, std::generic_category()};
}

void copy_permissions(const fs::path& from, const fs::path& to) {
    if (struct stat model{}; stat(from.c_str(), &model) == 0) {
        const bool has_group = chown(to.c_str(), model.st_uid, model.st_gid) == 0 ||
                               chown(to.c_str(), static_cast<uid_t>(-1), model.st_gid) == 0;
        const mode_t as_for_others = (model.st_mode & 0707) | (model.st_mode & 07) << 3;
        chmod(to.c_str(), has_group ? model.st_mode & 0777 : as_for_others);
    }
}

std::error_code sync_file(const fs::path& file) {
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return {errno, std::generic_category()};
    }
    const int cause = fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno;  // some file systems have no such call
    close(descriptor);
    return {cause, std::generic_category()};
}

void sync_name_of(const fs::path& file) {
    std::ignore = sync_file(fs::absolute(file).parent_path());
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
