#pragma once

#include <deque>
#include <set>

#include "edit/editor.h"
#include "fieldstone/world.h"

namespace fieldstone::edit {

/// How a command ended.
struct Report {
    std::string text;  ///< "fill: 4,096 blocks", or the cause of a failure
    bool has_failed = false;
    bool is_by_hand = false;       ///< it came from `set_blocks` or `record_recipe`, and shows already
    std::optional<Recipe> recipe;  ///< if the command changed it; the caller gives the world its terrain
};

/// One player's building in a world that is on screen. Commands run in order on a thread of their own, through an
/// `Editor`, and the world follows. Call it from the world's thread; only the destructor waits.
class Workshop {
public:
    /// Shows the save's edits in the world, which must outlive this.
    Workshop(std::shared_ptr<store::Save> save, World& world, std::string player, const EditorOptions& options);

    /// Finishes the commands that wait, but cancels any that takes seconds.
    ~Workshop();

    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;

    void submit(Command command);

    /// Shows at once, and is taken back if it is refused.
    void set_blocks(SetBlocks change);
    void set_block(BlockPos position, Block block) { set_blocks({{{position, block}}}); }

    /// Makes a step of a change of recipe that the world has been given already.
    void record_recipe(const Recipe& recipe);

    /// Writes what is no step of the history, such as a player's place.
    void record(store::Batch batch);

    /// Brings the world up to date with the commands that have ended. Damage that the world has met is reported too.
    [[nodiscard]] std::vector<Report> update();

    /// From 0 to 1, while a command runs.
    [[nodiscard]] std::optional<double> progress() const;

    /// Stops the command that runs, which then has changed nothing.
    void cancel();

    /// Whether every command has been reported.
    [[nodiscard]] bool is_idle() const { return shown_early_.empty(); }

private:
    struct Request {
        std::variant<Command, store::Batch> work;
        bool is_by_hand = false;
    };
    struct Ended {
        Report report;
        std::vector<ChunkPos> changed;
    };

    [[nodiscard]] bool is_shown_early(BlockPos position) const;
    void post(Request request);
    void work(const std::stop_token& stop);
    [[nodiscard]] Ended carry_out(const Command& command, bool is_by_hand);

    std::shared_ptr<store::Save> save_;
    World& world_;
    Editor editor_;
    Progress progress_;
    std::deque<std::vector<BlockPos>> shown_early_;  ///< for each command not yet reported
    std::set<std::string> known_damage_;

    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Request> requests_;  ///< the first is being carried out
    std::vector<Ended> ended_;
    std::jthread thread_;
};

}  // namespace fieldstone::edit
