#pragma once

#include <filesystem>
#include <string_view>

#include "base/interruption.h"

namespace fieldstone {

/// A hidden folder, whose content becomes that of a new or empty folder whole or not at all. It is removed with all
/// that is in it unless it is finished.
class DraftFolder {
public:
    /// Throws `Error` with the cause, as for a target that has other content.
    explicit DraftFolder(const std::filesystem::path& target);
    ~DraftFolder();

    DraftFolder(const DraftFolder&) = delete;
    DraftFolder& operator=(const DraftFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// The target's whole path, which ends in its name.
    [[nodiscard]] const std::filesystem::path& target() const { return target_; }

    /// A folder that exists is kept, since it may be a link, a mount point or a shell's own. It gets the draft's
    /// entries one by one, and the entry `last` at the end. Throws `Error`, also if the target has other content by
    /// now.
    void finish(std::string_view last) const;

private:
    void require_unused_target() const;
    void move_entries(std::string_view last) const;
    void require_success(std::error_code error) const;

    std::filesystem::path target_;
    std::filesystem::path path_;
    PostponedEnd until_removed_;
};

}  // namespace fieldstone
