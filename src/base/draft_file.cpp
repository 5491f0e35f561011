#include "base/draft_file.h"

#include <random>

#include <fmt/format.h>

#include "base/files.h"
#include "base/system.h"
#include "base/text.h"
#include "fieldstone/error.h"

namespace fieldstone {

namespace fs = std::filesystem;

DraftFile::DraftFile(fs::path target)
    : target_(std::move(target)),
      path_(target_.parent_path() / fmt::format(".fieldstone-{:08x}.part", std::random_device()())) {}

DraftFile::~DraftFile() {
    std::error_code ignored;
    fs::remove(path_, ignored);
}

void DraftFile::replace_target() const {
    rename_file(path_, target_);
    sync_name_of(target_);
}

void DraftFile::become_new_target() const {
    rename_to_new(path_, target_);
}

void rename_to_new(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::create_hard_link(from, to, error);  // unlike a rename, it never replaces
    if (!error) {
        fs::remove(from, error);
    } else if (fs::exists(fs::symlink_status(to, error))) {
        throw Error(fmt::format("'{}' exists already", printable(to.string())));
    } else {
        rename_file(from, to);  // the file system has no links
    }
    sync_name_of(to);
}

}  // namespace fieldstone
