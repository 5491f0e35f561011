#include "base/file_lock.h"

#include <array>
#include <cstring>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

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

FileLock::FileLock(const std::filesystem::path& file) {
    std::error_code unresolved;  // so that a link and its target share one lock
    const std::filesystem::path target = std::filesystem::weakly_canonical(file, unresolved);
    path_ = (unresolved ? file : target).string() + "-lock";
    const std::string name = printable(file.string());
    for (;;) {
        descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor_ < 0) {
            throw Error(fmt::format("cannot write beside '{}': {}", name, std::strerror(errno)));
        }
        if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
            const int cause = errno;
            const std::string holder = holder_of(descriptor_);
            close(descriptor_);
            if (cause != EWOULDBLOCK) {
                throw Error(fmt::format("cannot lock '{}': {}", name, std::strerror(cause)));
            }
            throw FileInUse(fmt::format("'{}' is in use: {} has it open for writing; close that first", name, holder));
        }
        if (is_still_at(descriptor_, path_)) {
            break;
        }
        close(descriptor_);
    }
    // Only for the message above, so a full disk does not matter.
    const std::string id = std::to_string(getpid());
    std::ignore = ftruncate(descriptor_, 0) == 0 && write(descriptor_, id.data(), id.size()) > 0;
}

FileLock::~FileLock() {
    if (descriptor_ >= 0) {
        unlink(path_.c_str());
        close(descriptor_);
    }
}

}  // namespace fieldstone
