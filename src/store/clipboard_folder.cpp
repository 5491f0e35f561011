#include "store/clipboard_folder.h"

#include <algorithm>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/text.h"
#include "base/utf8.h"
#include "fieldstone/error.h"

namespace fieldstone::store {
namespace {

/// Windows takes a file of such a name for a device, whatever follows a dot.
bool names_windows_device(std::string_view name) {
    const std::string word = lower_case(trimmed(name.substr(0, name.find('.'))));
    const bool is_port =
        word.size() == 4 && (word.starts_with("com") || word.starts_with("lpt")) && word[3] >= '0' && word[3] <= '9';
    return is_port || word == "con" || word == "prn" || word == "aux" || word == "nul";
}

/// A character that some file system refuses, or would give a meaning, is written as `%` and its code.
std::string clipboard_stem_for(std::string_view name) {
    constexpr std::string_view special = R"(%/\:*?"<>|)";
    std::string stem;
    for (const char c : name) {
        const bool is_bad_start = stem.empty() && (c == '.' || names_windows_device(name));
        const bool is_escaped = is_bad_start || special.find(c) != std::string_view::npos;
        stem += is_escaped ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
    }
    return stem;
}

std::string clipboard_name_of(const std::filesystem::path& file) {
    const std::string stem = file.stem().string();
    std::string name;
    for (std::size_t i = 0; i < stem.size(); ++i) {
        const char* const digits = stem.data() + i + 1;
        unsigned code = 0;
        const bool is_escaped =
            stem[i] == '%' && i + 2 < stem.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        name += is_escaped ? static_cast<char>(code) : stem[i];
        i += is_escaped ? 2 : 0;
    }
    return printable(trimmed(name));
}

void require_clipboard_name(std::string_view name) {
    if (name.empty() || name.size() > ClipboardFolder::longest_name) {
        throw Error(fmt::format("a clipboard's name must have from 1 to {} bytes", ClipboardFolder::longest_name));
    }
    bool is_text = printable(name) == name && name.find_first_of("\t\n") == std::string_view::npos;
    for (std::string_view rest = name; !rest.empty() && is_text;) {
        is_text = take_character(rest).code_point.has_value();
    }
    if (!is_text) {
        throw Error("a clipboard's name must be UTF-8 text without control characters");
    }
}

}  // namespace

std::filesystem::path user_clipboards_folder() {
    return user_data_folder() / "clipboards";
}

std::vector<std::filesystem::path> ClipboardFolder::files() const {
    return newest_files(folder_, clipboard_extension, std::numeric_limits<std::size_t>::max());
}

std::vector<std::string> ClipboardFolder::names() const {
    std::vector<std::string> all;
    std::ranges::transform(files(), std::back_inserter(all), clipboard_name_of);
    return all;
}

std::vector<KeptClipboard> ClipboardFolder::list() const {
    std::vector<KeptClipboard> all;
    for (const std::filesystem::path& file : newest_files(folder_, clipboard_extension, most_clipboards)) {
        KeptClipboard& kept = all.emplace_back(KeptClipboard{clipboard_name_of(file)});
        try {
            kept.head = ClipboardFile::head_from_bytes(read_file(file, ClipboardFile::most_head_bytes));
        } catch (const Error& error) {
            kept.fault = error.what();
        }
    }
    return all;
}

/// Files that were copied into the folder may differ only in case, so the exact name comes first.
std::filesystem::path ClipboardFolder::file_of(std::string_view name) const {
    name = trimmed(name);
    const std::vector<std::filesystem::path> all = files();
    auto found = std::ranges::find(all, name, clipboard_name_of);
    if (found == all.end()) {
        found = std::ranges::find(all, lower_case(name), [](const std::filesystem::path& file) {
            return lower_case(clipboard_name_of(file));
        });
    }
    if (found == all.end()) {
        throw Error(fmt::format("no clipboard is kept as {}{}", in_quotes(name), did_you_mean(name, names())));
    }
    return *found;
}

std::filesystem::path ClipboardFolder::free_file_for(std::string_view name, const std::filesystem::path& own) const {
    name = trimmed(name);
    require_clipboard_name(name);
    std::filesystem::path wanted = folder_ / (clipboard_stem_for(name) + std::string(clipboard_extension));
    const auto is_in_the_way = [&](const std::filesystem::path& file) {
        std::error_code ignored;  // some file systems ignore the case of all letters
        return file != own && (lower_case(clipboard_name_of(file)) == lower_case(name) ||
                               std::filesystem::equivalent(file, wanted, ignored));
    };
    const std::vector<std::filesystem::path> all = files();
    if (const auto taken = std::ranges::find_if(all, is_in_the_way); taken != all.end()) {
        throw Error(fmt::format("a clipboard is kept as {} already; choose another name, or delete that one",
                                in_quotes(clipboard_name_of(*taken))));
    }
    return wanted;
}

std::filesystem::path ClipboardFolder::new_file_for(std::string_view name) const {
    if (files().size() >= most_clipboards) {
        throw Error(fmt::format("the limit is {}; delete one first", counted(most_clipboards, "kept clipboard")));
    }
    std::filesystem::path file = free_file_for(name, {});
    make_folder(folder_);
    return file;
}

std::string ClipboardFolder::unused_name() const {
    std::set<std::string> taken;
    std::ranges::transform(names(), std::inserter(taken, taken.end()), lower_case);
    int number = 1;
    while (taken.contains(fmt::format("clipboard {}", number))) {
        ++number;
    }
    return fmt::format("Clipboard {}", number);
}

void ClipboardFolder::rename(std::string_view name, std::string_view new_name) const {
    const std::filesystem::path file = file_of(name);
    rename_file(file, free_file_for(new_name, file));
}

void ClipboardFolder::remove(std::string_view name) const {
    std::error_code error;
    std::filesystem::remove(file_of(name), error);
    if (error) {
        throw Error(fmt::format("cannot delete the clipboard {}: {}", in_quotes(name), error.message()));
    }
}

}  // namespace fieldstone::store
