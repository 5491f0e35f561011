#pragma once

#include <filesystem>
#include <random>
#include <string>

namespace fieldstone::testing {

/// A new folder that is removed with all that is in it.
class TemporaryFolder {
public:
    TemporaryFolder() {
        do {
            path_ =
                std::filesystem::temp_directory_path() / ("fieldstone-test-" + std::to_string(std::random_device()()));
        } while (!std::filesystem::create_directory(path_));
    }

    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] std::string operator/(std::string_view name) const { return (path_ / name).string(); }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace fieldstone::testing
