#include "sandbox/building/placer.h"

#include <array>
#include <utility>

#include <glm/geometric.hpp>

#include "base/boxes.h"
#include "formats/minecraft/world_reading/world_reader.h"

namespace fieldstone::sandbox {
namespace {

/// The world without what is in a box, so that a model does not land on its own preview.
class WorldWithout final : public BlockView {
public:
    WorldWithout(const World& world, const std::optional<Box>& box) : world_(world), box_(box) {}

    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override {
        return box_ && box_->contains(position) ? blocks::air : world_.block_at(position);
    }

private:
    const World& world_;
    std::optional<Box> box_;
};

}  // namespace

void Placer::load(const std::filesystem::path& file, const ModelOptions& options) {
    if (loading_.is_busy()) {
        return transcript_.add(Transcript::Kind::failure, "one model at a time: another is still being read");
    }
    transcript_.add(Transcript::Kind::command,
                    "import: reading " + (file.has_filename() ? file : file.parent_path()).filename().string());
    progress_.reset();
    loading_.start([this, file, options](const std::stop_token& stop) {
        const std::stop_callback on_stop(stop, [this] { cancel_loading(); });
        try {
            return BlockModel(file, options, &progress_);
        } catch (const formats::BoxNeeded& error) {
            throw Error(std::string(error.what()) + "\nin the console, type: import X,Y,Z:X,Y,Z " + file.string());
        }
    });
}

void Placer::update() {
    if (awaits_answer_ && site_.is_idle()) {
        dismiss();
    }
    try {
        if (std::optional<BlockModel> loaded = loading_.take()) {
            awaits_answer_ = false;
            model_ = loaded;
            placing_ = {block_containing(gameplay_.eye()) + glm::ivec3(0, 1 << 12, 0)};  // out of the ray's way
            move_to_aim();
            const std::string note = loaded->note().empty() ? "" : "\n" + loaded->note();
            transcript_.add(Transcript::Kind::answer, "import: move the model, and Enter places it" + note);
        }
    } catch (const std::exception& error) {
        transcript_.add(Transcript::Kind::failure, error.what());
    }
}

void Placer::move(Direction direction, int blocks) {
    if (model_) {
        Placing placing = placing_;
        placing.at = placing.at + step_for(direction) * blocks;
        show(placing);
    }
}

/// The blocks stay where they are, and the margins come or go around them.
void Placer::toggle_air() {
    if (model_) {
        Placing placing = placing_;
        placing.options.with_air = !placing.options.with_air;
        placing.at = placing.at + (placing.options.with_air ? -1 : 1) * model_->margin(placing.options.quarter_turns);
        show(placing);
    }
}

glm::ivec3 Placer::step_for(Direction direction) const {
    const glm::dvec3 facing = Look{gameplay_.player().look.yaw, 0}.direction();
    const int axis = std::abs(facing.x) > std::abs(facing.z) ? 0 : 2;
    const glm::ivec3 ahead = normal_of(face_on(axis, facing[axis] > 0));
    const glm::ivec3 right(-ahead.z, 0, ahead.x);
    const glm::ivec3 up = normal_of(Face::pos_y);
    return std::array{ahead, -ahead, right, -right, up, -up}.at(static_cast<std::size_t>(direction));
}

/// The model is pushed away until the player is outside it.
void Placer::move_to_aim() {
    if (!model_) {
        return;
    }
    const Look look = gameplay_.player().look;
    const glm::dvec3 eye = gameplay_.eye();
    const double radius = glm::length(glm::dvec3(size().x, 0, size().z)) / 2;
    const std::optional<RayHit> hit = cast_ray(WorldWithout(world_, box()), {eye, look.direction()}, world_.view());
    glm::dvec3 foot = hit ? corner_of(hit->position) + glm::dvec3(0.5, 1.5, 0.5)
                          : eye + look.direction() * glm::length(glm::dvec3(size())) - glm::dvec3(0, size().y / 2.0, 0);
    if (const double gap = std::hypot(foot.x - eye.x, foot.z - eye.z); eye.y < foot.y + size().y + 2) {
        foot += Look{look.yaw, 0}.direction() * std::max(radius + 2 - gap, 0.0);
    }
    Placing placing = placing_;
    placing.at = block_containing(foot) + -size() / 2 * glm::ivec3(1, 0, 1);
    show(placing);
}

/// The model turns about its middle.
void Placer::turn() {
    if (model_) {
        Placing placing = placing_;
        placing.options.quarter_turns = (placing.options.quarter_turns + 1) % 4;
        placing.at = placing.at + (size() / 2 - size(1) / 2);
        show(placing);
    }
}

void Placer::show(const Placing& placing) {
    if (!model_) {
        return;
    }
    try {
        site_.preview_model(*model_, placing.at, placing.options);
        placing_ = placing;
    } catch (const Error& error) {
        transcript_.add(Transcript::Kind::failure, error.what());
    }
}

void Placer::confirm() {
    if (const std::optional<BlockModel> model = std::exchange(model_, std::nullopt)) {
        site_.submit_model(*model, placing_.at, placing_.options, transcript_.listener());
        awaits_answer_ = true;
    }
}

void Placer::dismiss() {
    model_.reset();
    awaits_answer_ = false;
    site_.end_preview();
}

std::optional<Box> Placer::box() const {
    return model_ ? std::optional(Box{placing_.at, placing_.at + (size() - 1)}) : std::nullopt;
}

glm::ivec3 Placer::size(int more_turns) const {
    const int turns = placing_.options.quarter_turns + more_turns;
    return model_ ? model_->size(turns, placing_.options.with_air) : glm::ivec3();
}

}  // namespace fieldstone::sandbox
