#pragma once

#include "fieldstone/site.h"
#include "jobs/task.h"
#include "sandbox/ghost.h"

namespace fieldstone::sandbox {

/// A model that is ready to be shown.
struct LoadedModel {
    enum class Source : std::uint8_t { file, clipboard, kept_clipboard };

    BlockModel model;
    GhostMesh mesh;  ///< null if the model is too large for a ghost
    Source source = Source::file;

    /// The model is the site's clipboard as long as `Site::clipboard_changes` has this value.
    std::optional<std::uint64_t> clipboard_changes;
};

/// Reads one model at a time in the background, and makes the mesh of its ghost. The methods that start reading throw
/// `Error` while it is busy.
class ModelLoader {
public:
    /// The site must outlive the loader.
    explicit ModelLoader(const Site& site) : site_(site) {}

    void read_file(const std::filesystem::path& file, const ModelOptions& options, LoadedModel::Source source);

    /// The reading starts once the player's changes have ended, since a copy may be among them.
    void read_clipboard();

    /// Call it every frame. It gives the model once, or throws what went wrong.
    [[nodiscard]] std::optional<LoadedModel> take();

    [[nodiscard]] bool is_busy() const { return wants_clipboard_ || task_.is_busy(); }
    [[nodiscard]] double progress() const { return progress_.fraction(); }
    void cancel();

private:
    void prepare();
    void start(std::function<BlockModel(Progress*)> read, LoadedModel::Source source);

    const Site& site_;
    bool wants_clipboard_ = false;
    Progress progress_;
    jobs::Task<LoadedModel> task_;
};

}  // namespace fieldstone::sandbox
