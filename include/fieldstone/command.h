#pragma once

// Typed commands: the table that the game's console, the `edit` program, a server and `Site::run` all read.

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fieldstone/block.h"
#include "fieldstone/progress.h"

namespace fieldstone {

class CommandTable;
class Site;

/// What a player may do. Each role may do all that the roles before it may. The owner of a save is an admin.
enum class PlayerRole : std::uint8_t { visitor, builder, admin };

/// In the order of `PlayerRole`.
inline constexpr std::array<std::string_view, 3> role_names{"visitor", "builder", "admin"};

/// How a command or an edit has ended.
struct CommandResult {
    enum class Status : std::uint8_t { done, failed, cancelled };

    Status status = Status::done;
    std::string text;  ///< the answer, such as "fill: 4,096 blocks", or the cause of a failure

    /// Whether it has failed or was cancelled.
    [[nodiscard]] bool has_failed() const { return status != Status::done; }

    /// The result that an exception stands for.
    [[nodiscard]] static CommandResult of(const std::exception& error);

    /// The answer. Throws `Cancelled` or `Error` if there is none.
    [[nodiscard]] std::string value() const;
};

using ResultListener = std::function<void(const CommandResult&)>;

/// The places that a command can refer to without naming them.
struct Surroundings {
    std::optional<BlockPos> here;  ///< `~` and `~5` count from here, and `paste` with no position goes here
    std::optional<Box> selection;  ///< stands in for a box that is left out
};

/// Takes a command's arguments from its line, one after another. Each call throws `Error` for an argument that is
/// missing or wrong; `what` names it there, as in "a radius".
class CommandArguments {
public:
    /// The text must outlive this object.
    explicit CommandArguments(std::string_view text, const Surroundings& surroundings = {});

    [[nodiscard]] const Surroundings& surroundings() const { return surroundings_; }

    /// Whether no argument is left.
    [[nodiscard]] bool is_at_end() const;

    /// From now on a comment counts as the end. It starts at a `#` where an argument could start and none is due,
    /// unless that is a colour. In `rest` it starts at a `#` that stands alone, outside quotes.
    void allow_comment() { allows_comment_ = true; }

    /// The text that has not been taken, with any comment.
    [[nodiscard]] std::string_view unread() const { return rest_; }

    /// The next word, which stays to be taken. Blanks beside a comma or a colon do not end a word.
    [[nodiscard]] std::string_view peek() const;
    [[nodiscard]] std::string_view word(std::string_view what);
    [[nodiscard]] double number(std::string_view what);

    /// All that is left, without any quotes around it.
    [[nodiscard]] std::string_view rest(std::string_view what);

    /// A block's name, which may be Minecraft's with `minecraft:` before it, or #rrggbb, or #rgb.
    [[nodiscard]] Block block();

    /// X,Y,Z or X Y Z
    [[nodiscard]] BlockPos position();
    [[nodiscard]] bool has_position_next() const;

    /// The same, but `Surroundings::here` will do if no position comes next.
    [[nodiscard]] BlockPos position_or_here();

    /// Two positions with a colon or a space between them, in their order. The selection will do if none comes next.
    [[nodiscard]] std::pair<BlockPos, BlockPos> two_positions();
    [[nodiscard]] Box box();

    /// Throws `Error` if more than a comment is left. Call it before the command changes anything. An `Error` that a
    /// handler throws before this call is taken for a fault in the arguments, and gets the command's usage added.
    void finish();
    [[nodiscard]] bool is_finished() const { return is_finished_; }

private:
    [[nodiscard]] BlockPos take_position(std::size_t length);

    std::string_view rest_;
    Surroundings surroundings_;
    bool is_finished_ = false;
    bool allows_comment_ = false;
};

/// Who gives a command.
struct CommandCaller {
    std::string player;
    PlayerRole role = PlayerRole::admin;
    Site* site = nullptr;  ///< where the command builds, as this player; a site and a host always give one
    Surroundings surroundings;
    Progress* progress = nullptr;  ///< to pass on to long work; null if nobody watches
};

/// One use of a command, as its handler sees it. It is valid until the handler returns.
class CommandCall {
public:
    CommandCall(const CommandTable& of, std::string_view text, const CommandCaller& by, ResultListener on_result);

    [[nodiscard]] Site& site() const { return *caller.site; }

    /// For a handler that answers later: the text that it returns is then ignored, and it must not throw any more. Call
    /// the listener exactly once, from any thread.
    [[nodiscard]] ResultListener defer() { return std::exchange(on_result_, nullptr); }

    const CommandTable& table;
    const std::string_view line;
    const CommandCaller& caller;
    CommandArguments arguments;

private:
    ResultListener on_result_;
};

/// An entry of the table.
struct CommandEntry {
    std::string name;                       ///< up to 32 lower-case letters, digits, `_`, `-` and `.`
    std::string arguments;                  ///< their form, for help: "BOX BLOCK"
    std::string help;                       ///< one line: "Fills a box"
    PlayerRole role = PlayerRole::builder;  ///< the least that may use it

    /// Takes its arguments, does the work and returns the answer. It throws `Error` to fail.
    std::function<std::string(CommandCall&)> handler;

    /// The words that the Tab key offers for an argument. It may be empty.
    std::function<std::vector<std::string>()> completions;

    /// Whether another command may take its name, and then replaces it.
    bool gives_way = false;

    /// "fill BOX BLOCK"
    [[nodiscard]] std::string usage() const;
};

/// Commands by name. Any threads may use a table at once while nothing is added or removed.
class CommandTable {
public:
    /// Throws `Error` for a name that is malformed or taken, and for a command without a handler.
    void add(CommandEntry command);

    /// Does nothing if no command has the name.
    void remove(std::string_view name);

    /// In the order in which they were added.
    [[nodiscard]] const std::deque<CommandEntry>& all() const { return commands_; }

    /// The command that a line starts with, in any letter case and after any `/`; null if there is none.
    [[nodiscard]] const CommandEntry* find(std::string_view line) const;

    /// Checks the caller's role and calls the handler. Throws `Error` if the line is refused. Otherwise `on_result` is
    /// called once: before this returns, unless the handler has deferred it.
    void run(std::string_view line, const CommandCaller& caller, ResultListener on_result) const;

    /// Explains the command with a name, or all for an empty name. Throws `Error` for an unknown name.
    [[nodiscard]] std::string help(std::string_view name) const;

    /// The words that could finish the last word of a line, sorted.
    [[nodiscard]] std::vector<std::string> completions(std::string_view line) const;

private:
    [[nodiscard]] const CommandEntry& named(std::string_view line) const;
    [[nodiscard]] std::vector<std::string> names() const;

    std::deque<CommandEntry> commands_;
};

}  // namespace fieldstone
