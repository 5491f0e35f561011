#include "sandbox/building/placer.h"

#include <utility>

#include <fmt/format.h>

#include "base/boxes.h"
#include "sandbox/building/model_ghost.h"

namespace fieldstone::sandbox {
namespace {

std::string paste_command_for(BlockPos at, const ImportOptions& options) {
    return fmt::format("paste {} rotate {}{}{}{}", to_text(at), 90 * options.quarter_turns,
                       options.mirrored.x ? " mirror x" : "", options.mirrored.z ? " mirror z" : "",
                       options.with_air ? "" : " skip-air");
}

}  // namespace

void Placer::load(const std::filesystem::path& file, const ModelOptions& options) {
    attempt([&] {
        loader_.read_file(file, options, LoadedModel::Source::file);
        transcript_.add(Transcript::Kind::command,
                        "import: reading " + (file.has_filename() ? file : file.parent_path()).filename().string());
    });
}

void Placer::load_clipboard() {
    attempt([&] { loader_.read_clipboard(); });
}

void Placer::load_kept_clipboard(const std::filesystem::path& file) {
    attempt([&] { loader_.read_file(file, {}, LoadedModel::Source::kept_clipboard); });
}

void Placer::attempt(const std::function<void()>& step) {
    try {
        step();
    } catch (const std::exception& error) {
        transcript_.add(Transcript::Kind::failure, error.what());
    }
}

void Placer::update(double seconds) {
    deaf_seconds_ = std::max(deaf_seconds_ - seconds, 0.0);
    if (awaits_answer_ && site_.is_idle()) {
        dismiss();
    }
    attempt([&] {
        if (std::optional<LoadedModel> loaded = loader_.take()) {
            ++models_loaded_;
            loaded->source == LoadedModel::Source::kept_clipboard ? adopt_as_clipboard(std::move(*loaded))
                                                                  : adopt(std::move(*loaded));
        }
    });
}

/// The model shows only once it is the clipboard, so that placing it never sends it again.
void Placer::adopt_as_clipboard(LoadedModel loaded) {
    loaded.clipboard_changes = site_.clipboard_changes() + 1;
    site_.submit_clipboard(loaded.model, [this, loaded, number = models_loaded_](const CommandResult& result) {
        if (result.has_failed()) {
            transcript_.listener()(result);
        } else if (number == models_loaded_) {
            adopt(loaded);
        }
    });
}

void Placer::adopt(LoadedModel loaded) {
    dismiss();
    const std::string note = loaded.model.note().empty() ? "" : "\n" + loaded.model.note();
    const char* const label = loaded.source == LoadedModel::Source::file ? "import" : "paste";
    loaded_ = std::move(loaded);
    placing_ = {block_containing(gameplay_.eye())};
    move_to_aim();
    transcript_.add(Transcript::Kind::answer,
                    fmt::format("{}: move the model, and a click or Enter places it{}", label, note));
}

void Placer::move(Direction direction, int blocks) {
    follows_aim_ = false;
    show({placing_.at + step_for(direction) * blocks, placing_.options});
}

/// The blocks stay where they are, and the margins come or go around them.
void Placer::toggle_air() {
    if (loaded_) {
        Placing placing = placing_;
        placing.options.with_air = !placing.options.with_air;
        placing.at = placing.at + (placing.options.with_air ? -1 : 1) * loaded_->model.margin(placing.options);
        show(placing);
    }
}

/// The model turns about its middle.
void Placer::turn() {
    Placing placing = placing_;
    placing.options.quarter_turns = (placing.options.quarter_turns + 1) % 4;
    placing.at = placing.at + (size() / 2 - size(1) / 2);
    show(placing);
}

/// A model is mirrored before it is turned, and an odd number of turns swaps its x and z.
void Placer::mirror() {
    Placing placing = placing_;
    const bool is_along_x = (step_for(Direction::right).x != 0) == (placing.options.quarter_turns % 2 == 0);
    bool& is_mirrored = is_along_x ? placing.options.mirrored.x : placing.options.mirrored.z;
    is_mirrored = !is_mirrored;
    show(placing);
}

void Placer::show(const Placing& placing) {
    attempt([&] {
        if (!loaded_) {
            return;
        }
        if (has_ghost(placing)) {
            require_proper({placing.at, placing.at + (loaded_->model.size(placing.options.quarter_turns) - 1)});
            end_preview();
        } else {
            site_.preview_model(loaded_->model, placing.at, placing.options);
            has_preview_ = true;
        }
        placing_ = placing;
    });
}

/// What is placed is what was shown. So if the clipboard has changed meanwhile, the model itself is sent.
void Placer::confirm() {
    attempt([&] {
        if (!loaded_) {
            return;
        }
        if (loaded_->clipboard_changes == site_.clipboard_changes()) {
            site_.submit(paste_command_for(placing_.at, placing_.options), transcript_.listener());
        } else {
            site_.submit_model(loaded_->model, placing_.at, placing_.options, transcript_.listener());
        }
        const BlockModel model = loaded_->model;
        loaded_.reset();
        awaits_answer_ = true;
        if (!std::exchange(has_preview_, true)) {
            site_.preview_model(model, placing_.at, placing_.options);
        }
    });
}

void Placer::dismiss() {
    loaded_.reset();
    awaits_answer_ = false;
    end_preview();
}

void Placer::end_preview() {
    if (std::exchange(has_preview_, false)) {
        site_.end_preview();
    }
}

std::optional<Box> Placer::box() const {
    return loaded_ ? std::optional(Box{placing_.at, placing_.at + (size() - 1)}) : std::nullopt;
}

std::optional<Ghost> Placer::ghost() const {
    if (!loaded_ || !has_ghost(placing_)) {
        return std::nullopt;
    }
    return ghost_of(loaded_->model, loaded_->mesh, placing_.at, placing_.options);
}

glm::ivec3 Placer::size(int more_turns) const {
    const int turns = placing_.options.quarter_turns + more_turns;
    return loaded_ ? loaded_->model.size(turns, placing_.options.with_air) : glm::ivec3();
}

}  // namespace fieldstone::sandbox
