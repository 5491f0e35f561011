// Models, and what a `Site` does with them.

#include <fmt/format.h>

#include "base/text.h"
#include "edit/clipboard.h"
#include "edit/import.h"
#include "edit/kept/clipboard_files.h"
#include "edit/placement.h"
#include "edit/preview.h"
#include "edit/site/edit_predictor.h"
#include "formats/model_file.h"
#include "store/clipboard_file.h"

namespace fieldstone {
namespace edit {

struct ModelData {
    Import import;  ///< its box is that of the blocks
    Box whole;
    glm::dvec3 anchor{};
    std::string note;

    /// Where the lowest corner of a box of the model lands.
    [[nodiscard]] BlockPos corner_for(const Box& box, BlockPos at, const ImportOptions& options) const {
        require_in_world(at);
        if (!options.by_anchor) {
            return at;
        }
        glm::dvec3 low = corner_of(box.min) - anchor;
        glm::dvec3 high = corner_of(box.max) - anchor;
        for (int axis = 0; axis < 3; ++axis) {
            if (options.mirrored[axis]) {
                std::tie(low[axis], high[axis]) = std::pair(-high[axis], -low[axis]);
            }
        }
        for (int turn = 0; turn < floor_modulo(options.quarter_turns, 4); ++turn) {
            std::tie(low, high) = std::pair(glm::dvec3(-high.z, low.y, low.x), glm::dvec3(-low.z, high.y, high.x));
        }
        const glm::dvec3 corner = corner_of(at) + low;
        if (std::max({std::abs(corner.x), std::abs(corner.y), std::abs(corner.z)}) > world_limit) {
            throw Error("the model's own offset puts it outside the world");
        }
        return block_containing(corner);
    }

    [[nodiscard]] Import placed(BlockPos at, const ImportOptions& options) const {
        Import copy = import;
        copy.box = options.with_air ? whole : import.box;
        copy.placing = {.at = corner_for(copy.box, at, options),
                        .quarter_turns = floor_modulo(options.quarter_turns, 4),
                        .mirrored = options.mirrored,
                        .skips_air = !options.with_air};
        return copy;
    }
};

namespace {

std::shared_ptr<const ModelData> data_of_clipboard(Import clipboard) {
    const Box box = clipboard.box;
    return std::make_shared<ModelData>(ModelData{std::move(clipboard), box, corner_of(box.min)});
}

std::shared_ptr<const ModelData> read_model_data(const std::filesystem::path& file,
                                                 const formats::ReadOptions& options) {
    if (lower_case(file.extension().string()) == store::clipboard_extension) {
        return data_of_clipboard(load_clipboard_file(file, options));
    }
    ImportPacker packer;
    const formats::Model model = formats::load_model(
        file, options, [&](ChunkPos position, const ChunkRef& chunk) { packer.add(position, *chunk); });
    return std::make_shared<ModelData>(ModelData{std::move(packer).import_of(model, options), model.whole,
                                                 model.anchor.value_or(corner_of(model.whole.min)),
                                                 model.losses.note()});
}

}  // namespace
}  // namespace edit

BlockModel::BlockModel(const std::filesystem::path& file, const std::stop_token& stop)
    : data_(edit::read_model_data(file, {.stop = stop})) {}

BlockModel::BlockModel(const std::filesystem::path& file, const ModelOptions& options, Progress* progress)
    : data_(edit::read_model_data(file, {.progress = progress,
                                         .box = options.box,
                                         .skips_damage = options.skips_damage,
                                         .threads = options.threads})) {}

BlockModel::BlockModel(std::shared_ptr<const edit::ModelData> data) : data_(std::move(data)) {}

glm::ivec3 BlockModel::margin(int quarter_turns) const {
    return margin(ImportOptions{.quarter_turns = quarter_turns});
}

glm::ivec3 BlockModel::margin(const ImportOptions& options) const {
    const edit::Paste turning{.quarter_turns = floor_modulo(options.quarter_turns, 4), .mirrored = options.mirrored};
    return corner_of(edit::Placement(data_->whole, turning).placed(data_->import.box).min);
}

glm::ivec3 BlockModel::size(int quarter_turns, bool with_air) const {
    const Box& box = with_air ? data_->whole : data_->import.box;
    const glm::ivec3 own = corner_of(box.max) - corner_of(box.min) + 1.0;
    return quarter_turns % 2 == 0 ? own : glm::ivec3(own.z, own.y, own.x);
}

Region BlockModel::region(const ImportOptions& options) const {
    ImportOptions by_corner = options;
    by_corner.by_anchor = false;
    const edit::Import import = data_->placed({}, by_corner);
    return edit::region_of(edit::stroke_of(import), edit::placed_box(import));
}

void BlockModel::save(const std::filesystem::path& file, Progress* progress) const {
    Progress unwatched;
    edit::save_clipboard_file(file, data_->placed({}, {.with_air = true}), progress != nullptr ? *progress : unwatched);
}

const std::string& BlockModel::note() const {
    return data_->note;
}

std::string Site::import_model(const std::filesystem::path& file, BlockPos at, const ImportOptions& options) {
    require_in_world(at);
    return import_model(BlockModel(file), at, options);
}

std::string Site::import_model(const BlockModel& model, BlockPos at, const ImportOptions& options, Progress* progress) {
    const std::string answer = state_->run(model.data_->placed(at, options), progress);
    return model.note().empty() ? answer : answer + '\n' + model.note();
}

void Site::submit_model(const BlockModel& model, BlockPos at, const ImportOptions& options, ResultListener on_result) {
    state_->submit(model.data_->placed(at, options), state_->at_update(std::move(on_result)));
}

BlockModel Site::clipboard(Progress* progress) const {
    state_->catch_up(0);
    return clipboard_reader()(progress);
}

std::function<BlockModel(Progress*)> Site::clipboard_reader() const {
    return [read = state_->channel().clipboard_reader(), threads = state_->options().threads](Progress* progress) {
        edit::Import clipboard = read();
        try {
            edit::require_readable(clipboard, {.progress = progress, .threads = threads});
        } catch (const Cancelled&) {
            throw;
        } catch (const Error& error) {
            throw Error(fmt::format("the clipboard cannot be read: {}", error.what()));
        }
        return BlockModel(edit::data_of_clipboard(std::move(clipboard)));
    };
}

std::uint64_t Site::clipboard_changes() const {
    return state_->clipboard_changes();
}

void Site::set_clipboard(const BlockModel& model, Progress* progress) {
    state_->run(edit::SetClipboard{model.data_->placed({}, {.with_air = true})}, progress);
}

void Site::submit_clipboard(const BlockModel& model, ResultListener on_result) {
    state_->submit(edit::SetClipboard{model.data_->placed({}, {.with_air = true})},
                   state_->at_update(std::move(on_result)));
}

void Site::preview_model(const BlockModel& model, BlockPos at, const ImportOptions& options) {
    const edit::Stroke stroke = edit::stroke_of(model.data_->placed(at, options));
    if (edit::EditPredictor* const predictor = state_->predictor()) {
        predictor->preview(stroke);
    }
}

void Site::end_preview() {
    if (edit::EditPredictor* const predictor = state_->predictor()) {
        predictor->preview({});
    }
}

}  // namespace fieldstone
