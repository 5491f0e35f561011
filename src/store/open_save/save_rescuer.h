#pragma once

#include "store/open_save/save_contents.h"

namespace fieldstone::store {

/// Writes everything that an open save holds to another file, for when its own file cannot be written. Any thread may
/// call its methods. `original` is the save's own file, whose permissions the copy gets; it is empty if there is none.
class SaveRescuer {
public:
    /// The contents must outlive the rescuer.
    explicit SaveRescuer(const SaveContents& contents) : contents_(contents) {}

    /// Writes a new file, and makes its folder. Throws `Error`.
    void copy_to(const std::filesystem::path& file, const std::filesystem::path& original);
    void rescue_to(const std::filesystem::path& file, const std::filesystem::path& original);

    /// Writes to the first of the `rescue_paths` that takes the copy, unless no work was added since the last rescue.
    /// Throws `Error` if every path fails.
    void rescue(std::string_view stem, const std::filesystem::path& original);

private:
    const SaveContents& contents_;
    std::mutex mutex_;
    std::optional<std::uint64_t> rescued_work_;  ///< the contents' `work_count` in the last copy
};

}  // namespace fieldstone::store
