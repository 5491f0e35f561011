#pragma once

#include <cstdint>
#include <deque>
#include <string>

namespace fieldstone::game {

/// The latest commands and their answers.
class Transcript {
public:
    static constexpr std::size_t most_entries = 200;

    enum class Kind : std::uint8_t { command, answer, failure };

    struct Entry {
        Kind kind = Kind::answer;
        std::string text;  ///< printable, in one line or several
        double age = 0;    ///< in seconds
    };

    /// Logs it too.
    void add(Kind kind, std::string_view text);

    void pass(double seconds);

    /// The oldest first.
    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }

private:
    std::deque<Entry> entries_;
};

}  // namespace fieldstone::game
