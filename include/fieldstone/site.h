#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>

#include <glm/ext/vector_bool3.hpp>

#include "fieldstone/command.h"
#include "fieldstone/edit.h"
#include "fieldstone/moment.h"
#include "fieldstone/player_lists.h"
#include "fieldstone/region.h"

namespace fieldstone {

namespace edit {
class SiteState;
struct ModelData;
}  // namespace edit

namespace store {
class Save;
}

struct SiteOptions {
    /// Whose history and clipboard the commands use. The default is that of a server's console, which no guest can
    /// have.
    std::string player = "server";

    int threads = 0;            ///< for large commands; 0 for all the workers
    std::string simd = "auto";  ///< as for `Terrain`
};

struct ImportOptions {
    int quarter_turns = 0;  ///< clockwise, seen from above
    bool with_air = false;  ///< the model's air clears the world, and its margins of air count as part of it

    /// The position is that of the file's own origin, such as where WorldEdit's player stood, and the model turns about
    /// it. Otherwise it is that of the model's lowest corner.
    bool by_anchor = false;

    glm::bvec3 mirrored{false};  ///< along the model's own x, y and z, before it is turned
};

/// How a model is read. The first two are for a Minecraft world or one of its region files.
struct ModelOptions {
    std::optional<Box> box;     ///< the part to take, in the world's own coordinates; a folder needs it
    bool skips_damage = false;  ///< damaged chunks are left out and named in the note, instead of being an error
    int threads = 0;            ///< 0 for all the workers
};

/// Blocks from a MagicaVoxel or Minecraft file, or from a clipboard, that are ready to be placed. It never changes, and
/// any thread may use it.
class BlockModel {
public:
    /// Tells the format by the file's content, but a kept clipboard by the extension .fsclip. Throws `Error` for a file
    /// that cannot be read, and once it is stopped.
    explicit BlockModel(const std::filesystem::path& file, const std::stop_token& stop = {});

    /// The same for a file or a Minecraft world's folder. `progress` may be null; cancelling it throws `Cancelled`.
    BlockModel(const std::filesystem::path& file, const ModelOptions& options, Progress* progress);

    /// The size of the box around its blocks, or around its air too, after some quarter turns.
    [[nodiscard]] glm::ivec3 size(int quarter_turns = 0, bool with_air = false) const;

    /// How far the lowest corner of its blocks is from that of its air, after some quarter turns.
    [[nodiscard]] glm::ivec3 margin(int quarter_turns = 0) const;

    /// The same after the options' mirroring too.
    [[nodiscard]] glm::ivec3 margin(const ImportOptions& options) const;

    /// The model alone, mirrored and turned, with its lowest corner at the origin; see `mesh_of` and the rest of
    /// region.h. Imported blocks are their looks. Throws as placing it would.
    [[nodiscard]] Region region(const ImportOptions& options = {}) const;

    /// Writes all of the model, with its air and a thumbnail, as a kept clipboard, whose extension is .fsclip. The file
    /// appears whole or not at all. Throws `Error` with the cause.
    void save(const std::filesystem::path& file, Progress* progress = nullptr) const;

    /// What had to be approximated or left out, in lines for the user; empty if nothing had.
    [[nodiscard]] const std::string& note() const;

private:
    friend class Site;
    explicit BlockModel(std::shared_ptr<const edit::ModelData> data);

    std::shared_ptr<const edit::ModelData> data_;
};

/// How the saving of a site goes.
struct SaveStatus {
    std::optional<std::filesystem::path> file;  ///< nothing until there is one, and for a `Connection`
    std::string fault;                          ///< why the last try at writing failed; empty if it did not
};

/// A world that is kept: a recipe and what was built on it, in a save or, as a `Connection`, on a server.
///
/// Use a site, and a `World` that is made from it, from one thread. Every change, a single block too, is one of
/// the 1,000 steps of the player's history, and happens whole or not at all. One that is refused throws `Error` with
/// the cause.
class Site {
public:
    /// Makes a save and opens it. Throws `Error` if the file exists, or if the recipe has a fault.
    [[nodiscard]] static Site create(const std::filesystem::path& file, const Recipe& recipe,
                                     const SiteOptions& options = {});

    /// Throws `Error` for what is no save, or has a writer already. While it is open, do not open its file in any other
    /// way in this process: closing that would drop SQLite's locks.
    [[nodiscard]] static Site open(const std::filesystem::path& file, const SiteOptions& options = {});

    /// A world that gets a save, under an unused name in `folder`, when something is first built in it.
    [[nodiscard]] static Site begin(const Recipe& recipe, const std::filesystem::path& folder,
                                    const SiteOptions& options = {});

    /// A save as it is at this moment, even if it is in use. It refuses all changes. Throws `Error` for what is no
    /// save.
    [[nodiscard]] static Site read(const std::filesystem::path& file, const SiteOptions& options = {});

    /// The save closes, after a last try at writing, once no `World`, `Host` or `Region` uses it either.
    virtual ~Site();

    /// One that was moved from may only be assigned to or destroyed.
    Site(Site&& other) noexcept;
    Site& operator=(Site&& other) noexcept;

    // Reading.

    /// The latest, whoever has changed it.
    [[nodiscard]] Recipe recipe() const;
    [[nodiscard]] Terrain terrain() const;

    /// A box with all that was built in it, for any thread to read; see `read_blocks` and the rest of region.h. It
    /// waits for this player's changes that are under way. Changes made while it is read may show.
    [[nodiscard]] Region region(const Box& box) const;

    /// The same without waiting, over a terrain of the caller's.
    [[nodiscard]] Region region(const Box& box, const Terrain& terrain) const;

    /// This player's clipboard, with its air. It waits for their changes that are under way. Throws `Error` if there is
    /// no clipboard.
    [[nodiscard]] BlockModel clipboard(Progress* progress = nullptr) const;

    /// A function that does the same on any thread, but waits for no changes. Its argument may be null.
    [[nodiscard]] std::function<BlockModel(Progress*)> clipboard_reader() const;

    /// A number that grows whenever this site starts to change the clipboard.
    [[nodiscard]] std::uint64_t clipboard_changes() const;

    /// Whether anything has been built, or is being set by hand.
    [[nodiscard]] bool has_edits() const;

    [[nodiscard]] const std::string& player() const;
    [[nodiscard]] PlayerRole role() const;

    // Changes that wait until they are carried out. Any thread may watch or cancel them through the `progress`.

    /// Runs a command, such as "sphere 0,70,0 6 glass" or "undo", and returns its answer. "help" lists them.
    /// The command `recipe FILE` reads a file, so do not pass on lines from strangers.
    std::string run(std::string_view command, Progress* progress = nullptr);

    /// The corners of this box may come in any order.
    void fill(const Box& box, Block block);

    /// Sets all the blocks of a box, in the order of `read_blocks`. Throws `Error` if the span's size is not its
    /// volume.
    void write_blocks(const Box& box, std::span<const Block> blocks, Progress* progress = nullptr);

    void set_recipe(const Recipe& recipe);

    /// Places a model with the lowest corner of its blocks at `at`. Returns the answer, and on further lines what had
    /// to be approximated.
    std::string import_model(const std::filesystem::path& file, BlockPos at, const ImportOptions& options = {});
    std::string import_model(const BlockModel& model, BlockPos at, const ImportOptions& options = {},
                             Progress* progress = nullptr);

    /// Makes a model, with its air, this player's clipboard. That is no step of the history.
    void set_clipboard(const BlockModel& model, Progress* progress = nullptr);

    /// Waits until every change is on the disk, which otherwise follows within moments. Throws `Error` if that fails.
    void flush();

    // Changes that do not wait, for a program that draws frames. They are carried out in order. Where a call takes no
    // listener for the result, a refusal goes to `on_notice`, or without that the next `flush` throws it.

    /// Starts a command. Throws `Error` for a line that is refused at once; otherwise an `update` gives the result.
    void submit(std::string_view command, ResultListener on_result, const Surroundings& surroundings = {});

    /// The same for a line that `only_builds`, which is carried out only if this player's change before it has
    /// succeeded and nothing was cancelled since. Otherwise its result is `cancelled`. So a script can send its lines
    /// ahead, and still stop at its first failure. Throws `Error` for any other line.
    void submit_dependent(std::string_view command, ResultListener on_result);

    /// The same as `submit` for placing a model.
    void submit_model(const BlockModel& model, BlockPos at, const ImportOptions& options, ResultListener on_result);

    /// The same for setting the clipboard.
    void submit_clipboard(const BlockModel& model, ResultListener on_result);

    /// Keeps a recipe that the caller shows already. If that is refused, `on_recipe` gives the one to go back to.
    void submit_recipe(const Recipe& recipe);

    /// It waits only while hundreds are under way.
    void set_block(BlockPos position, Block block);

    /// Shows a model in this site's `World`, to this player alone, in place of any other. Throws as placing it would.
    void preview_model(const BlockModel& model, BlockPos at, const ImportOptions& options = {});
    void end_preview();

    /// Asks for the steps that this player can undo and redo, the oldest first, as they are after the changes that are
    /// under way. An `update` gives them. A visitor gets none. Throws `Error` for a site that is only read.
    void list_steps(std::function<void(std::vector<HistoryStep>)> on_steps);

    /// A number that grows by one with each answer to this player, and with each change that others make.
    [[nodiscard]] std::uint64_t event_count() const;

    /// Whether all of this player's changes had ended at the last look, such as an `update`.
    [[nodiscard]] bool is_idle() const;

    /// From 0 to 1, while one of them runs.
    [[nodiscard]] std::optional<double> progress() const;

    /// Stops the command that runs, which then has changed nothing, and the dependent ones that wait. Blocks that were
    /// set by hand are never stopped.
    void cancel();

    /// Waits for all of them, and cancels what still runs after some seconds. Returns false if a server has not
    /// answered after twice that time; the site then waits for those answers no more, not even to close.
    bool finish(double patience_seconds);

    // The clock, and the player's place. Neither is a step of the history.

    /// The time of day and the season. On a server, also one's own `Host`, they follow real time.
    [[nodiscard]] WorldClock clock() const;

    /// Sets them for everybody, without waiting; `moment.seconds` is ignored. Throws `Error` unless this is an admin.
    void set_clock(const WorldClock& clock);

    /// Moves on the clock's `moment.seconds`, and the time of day unless a server runs that.
    void pass_time(double seconds);

    /// Nothing for a newcomer, and for a damaged record, which is logged.
    [[nodiscard]] std::optional<PlayerRecord> remembered_player() const;

    /// Keeps where this player is, and the time that has passed, without waiting. Call it every few seconds.
    void remember_player(const PlayerRecord& record);

    /// The places that this player has marked. A damaged one is left out.
    [[nodiscard]] std::vector<NamedPlace> remembered_places() const;

    /// Keeps these instead, without waiting. A world that has no save gets one. Throws `Error` past the limits of
    /// `NamedPlace`, and for a name with control characters.
    void remember_places(const std::vector<NamedPlace>& places);

    // The commands that `run` and `submit` know. A handler that is added here runs inside those calls, and may use the
    // site. While `run` waits, it calls the listeners of what its handler has submitted. A `Connection` has its
    // server's commands too.
    [[nodiscard]] CommandTable& commands();

    /// Adds the command `clipboard`, which keeps clipboards by name as files of a folder. Like `recipe FILE`, it is not
    /// for lines from strangers.
    void add_clipboard_command(const std::filesystem::path& folder);

    /// About how many blocks a building command would cover; 0 for other lines.
    [[nodiscard]] static double blocks_covered_by(std::string_view command);

    /// Whether a line is a building command that becomes one change, and needs nothing of the changes before it until
    /// its turn comes: `set`, `paste` and their like, but not `undo`, `recipe`, `time` or a server's commands.
    [[nodiscard]] static bool only_builds(std::string_view command);

    // Listeners. There is one of each kind, and only `update` and that of a `World` of this site call them. They may
    // use the site. What one throws passes out of the update, and the next update tells of the rest.

    /// Hears of everybody's edits, this player's too.
    void on_edit(EditListener listener);

    /// Hears of a new recipe, unless that is the one from `submit_recipe`.
    void on_recipe(std::function<void(const Recipe&)> listener);

    /// Hears what the player should be told: a refusal, damage that a `World` has met, or who has changed the recipe.
    void on_notice(ResultListener listener);

    /// Takes in what has happened, and calls the listeners. While others build, call this or `World::update` every few
    /// seconds at least, or their changes pile up. It waits up to `most_seconds` for a result, if there is none yet.
    void update(double most_seconds = 0);

    // The save's file.

    [[nodiscard]] SaveStatus status() const;

    /// Writes the whole save, with what could not be made durable, to a new file, and makes its folder. Throws `Error`
    /// if that fails, and for a `Connection`.
    void rescue_to(const std::filesystem::path& file) const;

    // For the engine's own layers; the types are not part of the public interface.
    explicit Site(std::shared_ptr<edit::SiteState> state);
    [[nodiscard]] const std::shared_ptr<edit::SiteState>& state() const { return state_; }
    [[nodiscard]] std::shared_ptr<store::Save> save() const;  ///< null for a `Connection`

private:
    std::shared_ptr<edit::SiteState> state_;
};

}  // namespace fieldstone
