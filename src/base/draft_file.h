#pragma once

#include <filesystem>

namespace fieldstone {

/// An unused name beside a file that is to appear whole or not at all. What is left under it is removed.
class DraftFile {
public:
    explicit DraftFile(std::filesystem::path target);
    ~DraftFile();

    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    // These give the draft its real name, in a way that outlasts a power cut. They throw `Error`.
    void replace_target() const;
    void become_new_target() const;

private:
    std::filesystem::path target_;
    std::filesystem::path path_;
};

/// Throws `Error` if `to` exists, also if it appears meanwhile.
void rename_to_new(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace fieldstone
