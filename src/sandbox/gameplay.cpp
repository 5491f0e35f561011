#include "sandbox/gameplay.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/boxes.h"
#include "base/coordinates.h"
#include "base/logging.h"
#include "entity/entity_systems.h"
#include "fieldstone/error.h"
#include "voxel/shapes/placed_state.h"
#include "voxel/shapes/placing.h"

namespace fieldstone::sandbox {
namespace {

constexpr double longest_shortcut_seconds = 1;

/// A grid in which plants are stone, so that rays stop at them.
class WithSolidPlants final : public BlockView {
public:
    explicit WithSolidPlants(const BlockView& blocks) : blocks_(blocks) {}

    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override {
        const std::optional<Block> block = blocks_.block_at(position);
        return block && block->is_plant() ? blocks::stone : block;
    }

private:
    const BlockView& blocks_;
};

/// A grid that has some blocks, and air everywhere else.
class BlocksInAir final : public BlockView {
public:
    explicit BlocksInAir(std::span<const PlacedBlock> blocks) : blocks_(blocks) {}

    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override {
        const auto found = std::ranges::find(blocks_, position, &PlacedBlock::position);
        return found != blocks_.end() ? found->block : blocks::air;
    }

private:
    std::span<const PlacedBlock> blocks_;
};

Hotbar default_hotbar() {
    constexpr std::array names{"grass", "dirt", "stone", "planks", "log", "cobblestone", "bricks", "glass", "lamp"};
    Hotbar hotbar;
    std::ranges::transform(names, hotbar.blocks.begin(), Block::named);
    return hotbar;
}

bool is_shortcut(const Action& action) {
    using enum Action::Kind;
    return std::ranges::count(std::array{undo, redo, copy_selection, cut_selection, paste}, action.kind) > 0;
}

HandSymmetry::Axes next_after(HandSymmetry::Axes axes) {
    return static_cast<HandSymmetry::Axes>((static_cast<std::size_t>(axes) + 1) % HandSymmetry::names.size());
}

void log_edit(std::string_view verb, Block block, BlockPos at) {
    log(LogLevel::debug, "{} {} at {}", verb, block.name(), to_text(at));
}

}  // namespace

Gameplay::Gameplay(World& world, const Player& player)
    : world_(world), player_(player), previous_eye_(player.eye()), hotbar_(default_hotbar()) {}

void Gameplay::advance(const Actions& actions, double seconds) {
    pointer_ = actions.pointer;
    player_.look.yaw = std::remainder(player_.look.yaw + actions.turn.yaw, 360.0);
    player_.look.pitch = std::clamp(player_.look.pitch + actions.turn.pitch, -90.0, 90.0);
    if (std::ranges::any_of(actions.events, is_shortcut)) {
        take_back_sinking();
    }
    // The key for sprinting counts only at rest, so that a player who runs at a door can open it.
    places_on_doors_ = actions.intent.sprint && actions.intent.forward == 0 && actions.intent.right == 0;
    move(actions.intent, seconds);
    entity::move_entities(entities_, world_, std::min(seconds, Ticker::longest_frame_seconds));
    entity::age_entities(entities_, std::min(seconds, Ticker::longest_frame_seconds));
    for (const Action& action : actions.events) {
        perform(action);
    }
}

void Gameplay::restart(const Player& player) {
    player_ = player;
    previous_eye_ = player.eye();
}

void Gameplay::teleport(glm::dvec3 feet) {
    player_.body.feet = feet;
    player_.velocity = {};
    previous_eye_ = player_.eye();
}

void Gameplay::hover() {
    player_.is_flying = true;
    player_.velocity = {};
}

void Gameplay::set_flight_speed(double factor) {
    const bool is_in_range = factor >= flight_speeds.front() && factor <= flight_speeds.back();
    if (!is_in_range) {
        throw Error(fmt::format("the speed must be from {} to {}, where 1 is the usual", flight_speeds.front(),
                                flight_speeds.back()));
    }
    flight_speed_ = factor;
}

void Gameplay::set_symmetry(HandSymmetry::Axes axes, const std::optional<glm::dvec3>& aim) {
    const glm::dvec3 view = glm::normalize(aim.value_or(this->aim()));
    if (const std::optional<RayHit> hit = cast_ray(world_, {eye(), view}, world_.view())) {
        symmetry_.set(axes, eye() + view * hit->distance);
    } else {
        set_symmetry_at(axes, block_containing(player_.body.feet));
    }
}

void Gameplay::set_symmetry_at(HandSymmetry::Axes axes, BlockPos cell) {
    symmetry_.set(axes, corner_of(cell) + glm::dvec3(0.5, 0, 0.5));
}

glm::dvec3 Gameplay::eye() const {
    return previous_eye_ + (player_.eye() - previous_eye_) * ticker_.fraction();
}

std::optional<RayHit> Gameplay::target(const std::optional<glm::dvec3>& aim) const {
    std::optional<RayHit> hit = cast_ray(WithSolidPlants(world_), {eye(), aim.value_or(this->aim())}, reach_);
    if (hit) {
        hit->block = world_.block_at(hit->position).value_or(hit->block);
    }
    return hit;
}

std::vector<PlacedBlock> Gameplay::would_place(const std::optional<glm::dvec3>& aim) const {
    const std::optional<RayHit> hit = target(aim);
    if (!hit || would_use(hit->block)) {
        return {};
    }
    const glm::dvec3 view = glm::normalize(aim.value_or(this->aim()));
    const glm::dvec3 point = eye() - corner_of(hit->position) + view * hit->distance;
    const std::vector<PlacedBlock> changes =
        shapes::changes_by_placing(world_, hotbar_.held(), {hit->position, hit->face, point, view});
    const auto has_room = [&](std::span<const PlacedBlock> cells) {
        return !is_buried(BlocksInAir(cells), player_.body);
    };
    return has_room(changes) ? symmetry_.placing(world_, changes, has_room) : std::vector<PlacedBlock>();
}

bool Gameplay::would_use(Block block) const {
    return !places_on_doors_ && shapes::can_have(block, "open", "true");
}

void Gameplay::move(Intent intent, double seconds) {
    height_before_sinking_ = sinking_seconds_ > 0 ? height_before_sinking_ : player_.body.feet.y;
    sinking_seconds_ = intent.sink ? sinking_seconds_ + seconds : 0;
    intent.rise = wants_to_rise_ = wants_to_rise_ || intent.rise;
    for (int due = ticker_.advance(seconds); due > 0; --due) {
        previous_eye_ = player_.eye();
        tick(intent);
        wants_to_rise_ = false;
    }
}

/// Nothing stops a player in flight, so a longer step is all that more speed takes.
void Gameplay::tick(const Intent& intent) {
    const glm::dvec3 before = player_.body.feet;
    player_.tick(world_, intent);
    if (player_.is_flying && flight_speed_ != 1) {
        const double edge = world_limit - player_.body.height;
        player_.body.feet = glm::clamp(before + (player_.body.feet - before) * flight_speed_, -edge, edge);
    }
}

void Gameplay::step_flight_speed(int steps) {
    // From a speed that lies between two steps, the first step goes to the next of them.
    const std::int64_t from = steps > 0
                                  ? std::ranges::upper_bound(flight_speeds, flight_speed_) - flight_speeds.begin() - 1
                                  : std::ranges::lower_bound(flight_speeds, flight_speed_) - flight_speeds.begin();
    if (steps != 0) {
        const auto index = std::clamp<std::int64_t>(from + steps, 0, std::ssize(flight_speeds) - 1);
        flight_speed_ = flight_speeds[static_cast<std::size_t>(index)];
    }
}

void Gameplay::perform(const Action& action) {
    switch (action.kind) {
        case Action::Kind::toggle_flight: player_.is_flying = !player_.is_flying; break;
        case Action::Kind::change_flight_speed: step_flight_speed(action.amount); break;
        case Action::Kind::cycle_symmetry: set_symmetry(next_after(symmetry_.axes()), action.aim); break;
        case Action::Kind::break_block: break_target(action); break;
        case Action::Kind::place_block: place_on_target(action); break;
        case Action::Kind::pick_block: pick_target(action); break;
        case Action::Kind::select_slot: hotbar_.selected = action.amount; break;
        case Action::Kind::scroll_slots:
            hotbar_.selected = ((hotbar_.selected + action.amount) % hotbar_size + hotbar_size) % hotbar_size;
            break;
        default: break;
    }
}

/// Ctrl sinks, so whoever presses Ctrl+Z in flight has dropped a few blocks by the time Z goes down.
void Gameplay::take_back_sinking() {
    if (player_.is_flying && sinking_seconds_ > 0 && sinking_seconds_ < longest_shortcut_seconds) {
        teleport({player_.body.feet.x, height_before_sinking_, player_.body.feet.z});
    }
}

void Gameplay::break_target(const Action& action) {
    const std::optional<RayHit> hit = target(action.aim);
    if (!hit) {
        return;
    }
    world_.set_blocks(symmetry_.breaking(world_, hit->position));
    log_edit("broke", hit->block, hit->position);
    click_ = {hit->position, hit->block, blocks::air};

    // Only now does light reach the cell.
    entity::throw_chips(entities_, hit->position, {hit->block, world_.light_at(hit->position).value_or(Light())},
                        random_);
}

void Gameplay::place_on_target(const Action& action) {
    if (const std::optional<RayHit> hit = target(action.aim); hit && would_use(hit->block)) {
        used_.push_back(hit->position);
        log_edit("used", hit->block, hit->position);
    } else if (const std::vector<PlacedBlock> changes = would_place(action.aim); !changes.empty()) {
        world_.set_blocks(changes);
        log_edit("placed", changes[0].block, changes[0].position);
        click_ = {changes[0].position, blocks::air, changes[0].block};
    }
}

/// Selects the block's slot if it has one, and otherwise puts it in the selected slot.
void Gameplay::pick_target(const Action& action) {
    if (const std::optional<RayHit> hit = target(action.aim)) {
        const Block block = shapes::in_default_state(hit->block);
        const auto slot = std::ranges::find(hotbar_.blocks, block) - hotbar_.blocks.begin();
        hotbar_.selected = slot < hotbar_size ? static_cast<int>(slot) : hotbar_.selected;
        hotbar_.hold(block);
    }
}

}  // namespace fieldstone::sandbox
