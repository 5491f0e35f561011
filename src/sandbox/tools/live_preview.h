#pragma once

#include "fieldstone/preview.h"
#include "fieldstone/world.h"
#include "jobs/task.h"
#include "sandbox/ghost.h"

namespace fieldstone::sandbox {

struct PreviewRequest {
    enum class Style : std::uint8_t {
        ghost,   ///< see-through, with what is removed in red
        blocks,  ///< in the world, as it will be
    };

    std::string command;  ///< empty for no preview
    Style style = Style::ghost;
    bool is_pale = false;  ///< the ghost is plain blue, since its own blocks would look like the land behind it

    friend bool operator==(const PreviewRequest&, const PreviewRequest&) = default;
};

/// Shows what a command would do, while the command changes from frame to frame. It works in the background, so what it
/// shows may be a moment behind.
class LivePreview {
public:
    /// The site and its world must outlive this object.
    LivePreview(Site& site, const World& world) : site_(site), world_(world) {}

    /// Call it every frame.
    void update(const PreviewRequest& wanted);

    /// For a command that has just been given: keeps what is shown until the true blocks are there.
    void hold() { is_held_ = true; }

    /// Whether the last request is what is shown.
    [[nodiscard]] bool is_current() const { return is_current_; }

    /// The preview that is shown, in either style.
    [[nodiscard]] const CommandPreview& shown() const { return shown_.preview; }
    [[nodiscard]] const std::vector<Ghost>& ghosts() const { return shown_.ghosts; }

    /// Why the command would fail, or cannot be shown; empty if there is no such cause.
    [[nodiscard]] const std::string& fault() const { return shown_.fault; }

private:
    struct Result {
        PreviewRequest request;
        CommandPreview preview;
        std::vector<Ghost> ghosts;
        std::string fault;
    };

    void follow_world();
    void start(const PreviewRequest& request);
    void show(Result result);

    Site& site_;
    const World& world_;
    std::shared_ptr<CommandPreviewer> previewer_;  ///< null once the world has changed
    std::uint64_t event_count_ = 0;
    std::optional<Terrain> terrain_;
    PreviewRequest started_;
    Result shown_;
    bool is_held_ = false;
    bool is_current_ = true;
    jobs::Task<Result> working_;
};

}  // namespace fieldstone::sandbox
