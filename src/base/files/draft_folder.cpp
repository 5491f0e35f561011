#include "base/files/draft_folder.h"

#include <random>
#include <vector>

#include <fmt/format.h>

#include "base/system.h"
#include "base/text.h"
#include "fieldstone/error.h"

namespace fieldstone {
namespace {

namespace fs = std::filesystem;

fs::path whole_path_of(const fs::path& folder) {
    if (folder.empty()) {
        throw Error("the folder's name is empty");
    }
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(fs::absolute(folder, error), error);
    return error ? folder : whole.has_filename() ? whole : whole.parent_path();
}

fs::path draft_path_for(const fs::path& target) {
    std::error_code ignored;
    return (fs::is_directory(target, ignored) ? target : target.parent_path()) /
           fmt::format(".fieldstone-{:08x}.part", std::random_device()());
}

}  // namespace

DraftFolder::DraftFolder(const fs::path& target) : target_(whole_path_of(target)), path_(draft_path_for(target_)) {
    require_unused_target();
    std::error_code error;
    fs::create_directory(path_, error);
    require_success(error);
}

DraftFolder::~DraftFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void DraftFolder::finish(std::string_view last) const {
    require_unused_target();
    if (path_.parent_path() == target_) {
        return move_entries(last);
    }
    std::error_code error;
    fs::rename(path_, target_, error);  // this replaces neither a file nor a folder that has content
    require_success(error);
    sync_name_of(target_);
}

void DraftFolder::require_unused_target() const {
    std::error_code error;
    if (!fs::exists(fs::symlink_status(target_, error))) {
        return;
    }
    if (!fs::is_directory(target_, error)) {
        throw Error(fmt::format("cannot write '{}': it exists, and is not a folder", printable(target_.string())));
    }
    for (fs::directory_iterator entry(target_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->path() != path_) {
            throw Error(fmt::format("cannot write '{}': it has other content, such as {}; name a new or empty folder",
                                    printable(target_.string()), in_quotes(entry->path().filename().string())));
        }
    }
    require_success(error);
}

void DraftFolder::move_entries(std::string_view last) const {
    std::error_code error;
    std::vector<fs::path> names;
    for (fs::directory_iterator entry(path_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        names.insert(entry->path().filename() == last ? names.end() : names.begin(), entry->path().filename());
    }
    for (std::size_t next = 0; next < names.size() && !error; ++next) {
        fs::rename(path_ / names[next], target_ / names[next], error);
        for (std::size_t moved = 0; moved < next && error; ++moved) {
            std::error_code ignored;
            fs::remove_all(target_ / names[moved], ignored);
        }
    }
    require_success(error);
    sync_name_of(target_ / last);
}

void DraftFolder::require_success(std::error_code error) const {
    if (error) {
        throw Error(fmt::format("cannot write '{}': {}", printable(target_.string()), error.message()));
    }
}

}  // namespace fieldstone
