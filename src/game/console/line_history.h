#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fieldstone::game {

/// The lines that were typed in the console, each once, with the newest last.
class LineHistory {
public:
    static constexpr std::size_t most_lines = 200;

    /// Starts with the lines of a file, and keeps new ones there. With no file, or one that cannot be written, they
    /// last only as long as this object.
    explicit LineHistory(std::filesystem::path file = {});

    /// Takes in what other windows have added to the file, and then adds a line.
    void add(const std::string& line);

    [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }

private:
    void remember(const std::string& line);
    void read();
    void write() const;

    std::filesystem::path file_;
    std::vector<std::string> lines_;
    std::string stored_;  ///< the file's text when it was last read
};

/// Where the user's own console keeps its lines.
[[nodiscard]] std::filesystem::path user_console_history();

}  // namespace fieldstone::game
