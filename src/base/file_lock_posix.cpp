#include <array>
#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file_lock.h"
#include "base/text.h"

namespace fieldstone {
namespace {

/// Its last holder may have removed it between our opening and our locking.
bool is_still_at(int descriptor, const std::filesystem::path& path) {
    struct stat opened {};
    struct stat named {};
    return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

std::string holder_of(int descriptor) {
    std::array<char, 16> text{};
    const bool is_named = pread(descriptor, text.data(), text.size() - 1, 0) > 0;
    return is_named ? "process " + printable(text.data()) : "another process";
}

}  // namespace

struct FileLock::Held {
    std::filesystem::path path;
    int descriptor = -1;
};

FileLock::FileLock(const std::filesystem::path& file) : held_(std::make_unique<Held>(Held{path_for(file)})) {
    auto& [path, descriptor] = *held_;
    const std::string name = printable(file.string());
    for (;;) {
        descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor < 0) {
            throw Error(fmt::format("cannot write beside '{}': {}", name, std::strerror(errno)));
        }
        if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
            const int cause = errno;
            const std::string holder = holder_of(descriptor);
            close(descriptor);
            if (cause != EWOULDBLOCK) {
                throw Error(fmt::format("cannot lock '{}': {}", name, std::strerror(cause)));
            }
            throw FileInUse(file, holder);
        }
        if (is_still_at(descriptor, path)) {
            break;
        }
        close(descriptor);
    }
    // Only for the message above, so a full disk does not matter.
    const std::string id = std::to_string(getpid());
    std::ignore = ftruncate(descriptor, 0) == 0 && write(descriptor, id.data(), id.size()) > 0;
}

FileLock::~FileLock() {
    unlink(held_->path.c_str());
    close(held_->descriptor);
}

}  // namespace fieldstone
