#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "fieldstone/edit.h"
#include "fieldstone/terrain.h"

namespace fieldstone {

class EditOverlay;
class Site;
struct Region;

namespace world {
class EditSink;
class WorldStreamer;
class ChunkStreamer;
}  // namespace world

struct WorldOptions {
    static constexpr int shortest_view = 16;
    static constexpr int longest_view = 262'144;
    static constexpr int longest_full_view = 1024;

    int view = 256;   ///< how far from the focus the terrain is drawn
    int threads = 0;  ///< the most workers for the chunks, and again for distant terrain; 0 for all

    /// How far from the focus every block is loaded, from `shortest_view` to `longest_full_view`. By default that is
    /// the whole view, or 128 for one that is too long. A `Renderer` adds as much as its frames need for their blocks
    /// to stay small, and draws the rest of the view with wider blocks.
    std::optional<int> full_view;
};

struct WorldStats {
    std::size_t chunks = 0;       ///< loaded
    std::size_t jobs = 0;         ///< given to the workers and not yet used
    std::size_t block_bytes = 0;  ///< memory that the loaded blocks take
    std::uint64_t jobs_ever = 0;  ///< to generate or mesh, since the world was made

    std::size_t far_tiles = 0;    ///< squares of distant terrain that are held
    int full_view = 0;            ///< how far every block is loaded at present
    int view = 0;                 ///< less than was asked for if the renderer's memory budget has shortened it
    double detail = 1;            ///< the share of the wanted detail that the budget leaves
    bool is_device_full = false;  ///< the graphics device has less room than the budget, and so stands in for it
    std::size_t cache_bytes = 0;  ///< memory that the terrain's river networks take
};

/// A terrain with edits, loaded around a moving focus by worker threads.
/// Use one world from one thread. No call but the destructor waits for a worker.
class World final : public BlockView {
public:
    /// Throws `Error` for a view outside the limits.
    explicit World(const Terrain& terrain, const WorldOptions& options = {});

    /// Shows a site with what was built in it, and follows its recipe and everybody's edits. Blocks that are set here
    /// are kept there; one that a server refuses is taken back. Throws `Error` as well if the site has a world already.
    explicit World(const Site& site, const WorldOptions& options = {});

    /// The same over a terrain that `set_terrain` changes instead of the site. This is for an editor, which compiles
    /// recipes off its thread and shows them before they are kept; see `Site::submit_recipe` and `Site::on_recipe`.
    World(const Site& site, const Terrain& terrain, const WorldOptions& options = {});

    ~World() override;

    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Takes in what the workers have finished, unloads what is far from `focus`, and asks for what is missing,
    /// nearest first. Then it tells of edits. Call it every frame.
    void update(glm::dvec3 focus);

    /// Lets a frame's time pass, at most a quarter of a second, and calls the listener for each tick that is due.
    /// Returns how much of the next tick has passed, from 0 to 1, for drawing between two.
    double advance(double seconds);

    /// Sets the one function that `advance` calls 60 times a second, the rate of `Player::tick`. It may use the world.
    void on_tick(std::function<void()> listener);

    /// Sets the one function that `update` tells of edits, in their order. With a site, those are everybody's once they
    /// are accepted, and a large one may not show yet. It may use the world; its own edits come with a later update.
    /// What either listener throws passes out of the call; no edit is lost by that.
    void on_edit(EditListener listener);

    /// Changes the terrain under the edits. Work on the old one is dropped, and its blocks and meshes stay until
    /// `update` has replaced them, nearest first. Throws `Error` for a world that follows a site's recipe.
    void set_terrain(const Terrain& terrain);
    [[nodiscard]] const Terrain& terrain() const;

    /// Whether all within the view of the last focus is loaded and, if there is a `Renderer`, uploaded to it.
    [[nodiscard]] bool is_complete() const;

    /// Nothing where the world is not loaded, and outside `world_limit`.
    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override;

    /// Nothing unless the chunks around it are loaded. Light is not stored, so each call lights a chunk afresh.
    [[nodiscard]] std::optional<Light> light_at(BlockPos position) const;

    /// Sets a block, loaded or not: in its site, or else for as long as this object lives. It shows in the next frame
    /// that is drawn, unless dozens of chunks were edited at once; those follow as the workers get to them.
    /// Throws `Error` outside `world_limit`, and for a site that is only read.
    void set_block(BlockPos position, Block block);

    /// The same for a few blocks, which are one step of a site's history. A server takes at most 64.
    void set_blocks(std::span<const PlacedBlock> blocks);

    /// Removes a block. If there is liquid beside or above it, that takes its place.
    void break_block(BlockPos position);

    /// A box with the edits so far, loaded or not, for the functions of region.h on any thread. What a site has taken
    /// back since the last `update` may still show.
    [[nodiscard]] Region region(const Box& box) const;

    /// Throws `Error` for a view outside the limits.
    void set_view(int view);
    [[nodiscard]] int view() const;

    [[nodiscard]] WorldStats stats() const;

    // For the engine's own layers; the types are not part of the public interface.
    [[nodiscard]] const EditOverlay& edits() const;
    [[nodiscard]] world::ChunkStreamer& streamer();
    [[nodiscard]] world::WorldStreamer& world_streamer() { return *world_streamer_; }

private:
    struct Listeners;

    std::unique_ptr<world::WorldStreamer> world_streamer_;
    std::unique_ptr<Listeners> listeners_;
    std::unique_ptr<world::EditSink> site_;  ///< null without a site
    bool follows_recipe_ = false;
};

}  // namespace fieldstone
