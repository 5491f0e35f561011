#pragma once

#include <filesystem>

namespace fieldstone::store {

/// Makes a consistent copy, also of a save in use, and checks it. It replaces only an older backup of the same world,
/// and never with a damaged copy. Throws `Error`, and then has changed nothing, but for a damaged copy under a new
/// name.
void back_up_save(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace fieldstone::store
