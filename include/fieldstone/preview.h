#pragma once

// Seeing what a building command would do, before it is given.

#include <memory>
#include <optional>
#include <string_view>

#include "fieldstone/site.h"

namespace fieldstone {

namespace edit {
struct PreviewData;
}

/// The blocks that a command would change. It never changes, copies share it, and any thread may use it.
class CommandPreview {
public:
    /// A preview that changes nothing.
    CommandPreview();

    /// How many blocks would be different.
    [[nodiscard]] std::uint64_t blocks() const;

    /// A cell before and after the command; nothing for some or all of the cells that stay as they are.
    [[nodiscard]] std::optional<Block> before(BlockPos position) const;
    [[nodiscard]] std::optional<Block> after(BlockPos position) const;

    /// Regions for `mesh_of`, with air all around: the cells that get a new block, and those that become air. They hold
    /// the marker, if one is given. There is no region if there is no such cell.
    [[nodiscard]] std::optional<Region> added(std::optional<Block> marker = {}) const;
    [[nodiscard]] std::optional<Region> removed(Block marker) const;

    /// Shows the blocks in a site's `World`, to this player alone, until `Site::end_preview` or the next preview. Only
    /// the chunks in which it differs from the last preview are meshed again. Call it on the site's thread.
    void show_in(Site& site) const;

private:
    friend class CommandPreviewer;
    std::shared_ptr<const edit::PreviewData> data_;
};

/// Works out previews with the code that carries the commands out. It keeps the chunks that it has read, and goes on
/// with a brush's stroke that has only grown, so make a new one when `Site::event_count` or the terrain has changed.
/// Make it on the site's thread. After that it may be used from any one thread at a time, and may outlive the site.
class CommandPreviewer {
public:
    /// The most chunks of 32 x 32 x 32 blocks that a command may touch, to be previewed.
    static constexpr std::uint64_t most_chunks = 8192;

    /// `terrain` is that of the site's recipe, such as its `World` has.
    CommandPreviewer(const Site& site, const Terrain& terrain);
    ~CommandPreviewer();

    CommandPreviewer(const CommandPreviewer&) = delete;
    CommandPreviewer& operator=(const CommandPreviewer&) = delete;

    /// It may wait for a server. Throws `Error` as the command would, and for one that is too large or paints no
    /// blocks, such as `undo`. Roles and a server's limits are not checked.
    [[nodiscard]] CommandPreview preview(std::string_view command, Progress* progress = nullptr);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace fieldstone
