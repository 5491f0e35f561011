#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "fieldstone/edit.h"
#include "fieldstone/region.h"

namespace fieldstone {

namespace edit {
class SiteState;
}

struct SiteOptions {
    /// Whose history and clipboard the commands use. The default is that of a server's console, which no guest can
    /// have.
    std::string player = "server";

    int threads = 0;  ///< for large commands; 0 for one on each processor
};

struct ImportOptions {
    int quarter_turns = 0;  ///< clockwise, seen from above
    bool with_air = false;  ///< the model's air clears the world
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

    /// A save as it is at this moment, even if it is in use. It refuses all changes. Throws `Error` for what is no
    /// save.
    [[nodiscard]] static Site read(const std::filesystem::path& file);

    /// The save closes, after a last try at writing, once no `World`, `Host` or `Region` uses it either.
    virtual ~Site();

    /// One that was moved from may only be assigned to or destroyed.
    Site(Site&& other) noexcept;
    Site& operator=(Site&& other) noexcept;

    /// The latest, whoever has changed it.
    [[nodiscard]] Recipe recipe() const;
    [[nodiscard]] Terrain terrain() const;

    /// A box with all that was built in it, for any thread to read. Changes made while it is read may show.
    [[nodiscard]] Region region(const Box& box) const;

    /// Runs a building command, such as "sphere 0,70,0 6 glass" or "undo", and returns its answer. docs/building.md has
    /// them; `time`, `season` and `help` build nothing, and are refused.
    /// The command `recipe FILE` reads a file, so do not pass on lines from strangers.
    std::string run(std::string_view command);

    // Like `run`, these wait until they are carried out. The corners of this box may come in any order.
    void fill(const Box& box, Block block);
    void set_recipe(const Recipe& recipe);

    /// Places a .vox, .schem or .litematic model with the lowest corner of its blocks at `at`. Returns the answer, and
    /// on further lines what had to be approximated.
    std::string import_model(const std::filesystem::path& file, BlockPos at, const ImportOptions& options = {});

    /// It does not wait, unless hundreds are under way. If it is refused, the next `flush` says so.
    void set_block(BlockPos position, Block block);

    /// Waits until every change is on the disk, which otherwise follows within moments. Throws `Error` if that fails.
    void flush();

    /// Sets the one function that `update`, and that of a `World` of this site, tells of everybody's edits, this
    /// player's too. It may use the site. What it throws passes out of the update, and the next one tells of the rest.
    void on_edit(EditListener listener);

    /// Takes in what others have done, without waiting. While they build, call this or `World::update` every few
    /// seconds at least, or their news piles up.
    void update();

    /// For the engine's own layers, as is the constructor; the type is not part of the public interface.
    [[nodiscard]] const std::shared_ptr<edit::SiteState>& state() const { return state_; }

protected:
    explicit Site(std::shared_ptr<edit::SiteState> state);

private:
    std::shared_ptr<edit::SiteState> state_;
};

}  // namespace fieldstone
