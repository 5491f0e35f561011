#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "store/clipboard_file.h"

namespace fieldstone::store {

/// Where the game and `fieldstone edit` keep clipboards.
[[nodiscard]] std::filesystem::path user_clipboards_folder();

/// A row of a list of kept clipboards.
struct KeptClipboard {
    std::string name;
    ClipboardHead head;
    std::string fault;  ///< why the head cannot be read; usually nothing
};

/// Clipboards that are kept by name, each in a file of one folder. Names that differ only in the case of A to Z are the
/// same name. Any thread may use it. Its methods throw `Error` with the cause, and then have changed nothing.
class ClipboardFolder {
public:
    static constexpr std::size_t most_clipboards = 1000;
    static constexpr std::size_t longest_name = 64;  ///< in bytes

    explicit ClipboardFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// The names, with the newest first. It opens no file.
    [[nodiscard]] std::vector<std::string> names() const;

    /// The same with the start of each file.
    [[nodiscard]] std::vector<KeptClipboard> list() const;

    /// The file of a clipboard that is kept.
    [[nodiscard]] std::filesystem::path file_of(std::string_view name) const;

    /// The file to write for a name that is not taken. It makes the folder.
    [[nodiscard]] std::filesystem::path new_file_for(std::string_view name) const;

    /// A name such as "Clipboard 3" that is not taken.
    [[nodiscard]] std::string unused_name() const;

    void rename(std::string_view name, std::string_view new_name) const;
    void remove(std::string_view name) const;

private:
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

    /// The file for a good name that no clipboard has, unless it is the one in `own`.
    [[nodiscard]] std::filesystem::path free_file_for(std::string_view name, const std::filesystem::path& own) const;

    std::filesystem::path folder_;
};

}  // namespace fieldstone::store
