#include "sandbox/building/model_loader.h"

#include "formats/minecraft/world_reading/world_reader.h"
#include "sandbox/building/model_ghost.h"

namespace fieldstone::sandbox {

void ModelLoader::read_file(const std::filesystem::path& file, const ModelOptions& options,
                            LoadedModel::Source source) {
    prepare();
    const auto read = [file, options](Progress* progress) {
        try {
            return BlockModel(file, options, progress);
        } catch (const formats::BoxNeeded& error) {
            throw Error(std::string(error.what()) + "\nin the console, type: import X,Y,Z:X,Y,Z " + file.string());
        }
    };
    start(read, source);
}

void ModelLoader::read_clipboard() {
    prepare();
    wants_clipboard_ = true;
}

void ModelLoader::prepare() {
    if (is_busy()) {
        throw Error("one model at a time: another is still being read");
    }
    progress_.reset();
}

void ModelLoader::start(std::function<BlockModel(Progress*)> read, LoadedModel::Source source) {
    const auto changes =
        source == LoadedModel::Source::clipboard ? std::optional(site_.clipboard_changes()) : std::nullopt;
    task_.start([this, read = std::move(read), source, changes](const std::stop_token& stop) {
        const std::stop_callback on_stop(stop, [this] { progress_.cancel(); });
        const BlockModel model = read(&progress_);
        GhostMesh mesh = ghost_mesh_of(model.region(), progress_);
        progress_.require_not_cancelled();
        return LoadedModel{model, std::move(mesh), source, changes};
    });
}

std::optional<LoadedModel> ModelLoader::take() {
    if (wants_clipboard_ && site_.is_idle()) {
        wants_clipboard_ = false;
        start(site_.clipboard_reader(), LoadedModel::Source::clipboard);
    }
    return task_.take();
}

void ModelLoader::cancel() {
    wants_clipboard_ = false;
    progress_.cancel();
}

}  // namespace fieldstone::sandbox
