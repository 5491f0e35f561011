#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fieldstone/command.h"
#include "game/console/line_history.h"
#include "game/input/line_editor.h"

namespace fieldstone::game {

/// The console's line of input, with its history and completion.
class Prompt {
public:
    /// The table must outlive it.
    explicit Prompt(const CommandTable& commands, LineHistory history = LineHistory())
        : commands_(commands), history_(std::move(history)) {}

    /// Returns the line when Enter is pressed, and starts a new one.
    [[nodiscard]] std::optional<std::string> handle(const Event& event);

    /// Starts a new line.
    void clear();

    [[nodiscard]] const LineEditor& line() const { return line_; }

    /// The words that Tab would offer, or is going through.
    [[nodiscard]] std::vector<std::string> suggestions() const;

    /// The command that is being typed, once its name is whole.
    [[nodiscard]] const CommandEntry* command() const { return commands_.find(line_.text()); }

private:
    /// Tab goes round these until another key is pressed.
    struct Round {
        std::string stem;
        std::vector<std::string> words;
        std::size_t next = 0;
    };

    [[nodiscard]] std::string enter();
    void recall(std::size_t steps_back);
    void complete();

    const CommandTable& commands_;
    LineEditor line_;
    LineHistory history_;
    std::size_t steps_back_ = 0;
    std::string draft_;  ///< what was being typed before going back
    std::optional<Round> round_;
};

}  // namespace fieldstone::game
