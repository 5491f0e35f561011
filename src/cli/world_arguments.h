#pragma once

#include <optional>

#include "cli/command.h"
#include "fieldstone/terrain.h"

namespace fieldstone::cli {

/// The arguments that say which world a command works on, and with what.
class WorldArguments {
public:
    [[nodiscard]] std::vector<Option> options();

    /// With the seed and the parameters set. Throws `Error`.
    [[nodiscard]] Recipe recipe() const;

    [[nodiscard]] Terrain compile(const Recipe& recipe) const { return Terrain(recipe, simd_); }

    /// The file that was named, if it was not a built-in world.
    [[nodiscard]] std::optional<std::filesystem::path> file() const;

    [[nodiscard]] const std::string& simd() const { return simd_; }

    /// 0 if not given.
    [[nodiscard]] int threads() const { return threads_; }

private:
    [[nodiscard]] Recipe open() const;

    std::optional<std::string> world_;
    std::optional<std::string> formula_;
    std::optional<std::int64_t> seed_;
    std::vector<std::string> settings_;
    std::string simd_ = "auto";
    int threads_ = 0;
};

}  // namespace fieldstone::cli
