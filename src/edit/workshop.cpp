#include "edit/workshop.h"

#include "world/streamer.h"

namespace fieldstone::edit {
namespace {

/// When the workshop closes, a command that takes longer than this is cancelled.
constexpr std::chrono::seconds patience{2};

}  // namespace

Workshop::Workshop(std::shared_ptr<store::Save> save, World& world, std::string player, const EditorOptions& options)
    : save_(std::move(save)),
      world_(world),
      editor_(save_, std::move(player), options),
      thread_([this](const std::stop_token& stop) { work(stop); }) {
    world_.streamer().set_edit_source(save_);
}

Workshop::~Workshop() {
    std::unique_lock lock(mutex_);
    while (!requests_.empty()) {
        const std::size_t left = requests_.size();
        if (!changed_.wait_for(lock, patience, [&] { return requests_.size() < left; })) {
            progress_.cancel();
        }
    }
}

void Workshop::submit(Command command) {
    shown_early_.emplace_back();
    post({std::move(command)});
}

void Workshop::set_blocks(SetBlocks change) {
    std::vector<BlockPos> shown;
    for (const auto& [position, block] : change.cells) {
        world_.set_block(position, block);
        shown.push_back(position);
    }
    shown_early_.push_back(std::move(shown));
    post({std::move(change), /*is_by_hand=*/true});
}

void Workshop::record_recipe(const Recipe& recipe) {
    shown_early_.emplace_back();
    post({SetRecipe{recipe}, /*is_by_hand=*/true});
}

void Workshop::record(store::Batch batch) {
    post({std::move(batch)});
}

std::vector<Report> Workshop::update() {
    std::unique_lock lock(mutex_);
    std::vector<Ended> all_ended = std::exchange(ended_, {});
    lock.unlock();

    world::Streamer& streamer = world_.streamer();
    std::vector<Report> reports;
    for (Ended& ended : all_ended) {
        const std::vector<BlockPos> shown = std::move(shown_early_.front());
        shown_early_.pop_front();
        if (shown.empty()) {
            std::ranges::for_each(ended.changed, [&](ChunkPos position) { streamer.reload(position); });
        }
        for (const BlockPos position : shown) {
            if (!is_shown_early(position)) {
                streamer.settle(position, !ended.report.has_failed);
            }
        }
        reports.push_back(std::move(ended.report));
    }
    for (std::string& damage : streamer.take_damage()) {
        if (known_damage_.insert(damage).second) {
            reports.push_back({.text = std::move(damage), .has_failed = true});
        }
    }
    return reports;
}

std::optional<double> Workshop::progress() const {
    const std::lock_guard lock(mutex_);
    const bool is_running = !requests_.empty() && std::holds_alternative<Command>(requests_.front().work);
    return is_running ? std::optional(progress_.fraction()) : std::nullopt;
}

void Workshop::cancel() {
    const std::lock_guard lock(mutex_);
    if (!requests_.empty() && !requests_.front().is_by_hand) {
        progress_.cancel();
    }
}

bool Workshop::is_shown_early(BlockPos position) const {
    return std::ranges::any_of(shown_early_,
                               [&](const auto& shown) { return std::ranges::count(shown, position) > 0; });
}

void Workshop::post(Request request) {
    const std::lock_guard lock(mutex_);
    requests_.push_back(std::move(request));
    changed_.notify_all();
}

void Workshop::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !requests_.empty(); })) {
        const Request& request = requests_.front();
        std::optional<Ended> ended;
        lock.unlock();
        if (const auto* const command = std::get_if<Command>(&request.work)) {
            ended = carry_out(*command, request.is_by_hand);
        } else {
            save_->write(std::get<store::Batch>(request.work));
        }
        lock.lock();
        if (ended) {
            ended_.push_back(std::move(*ended));
        }
        requests_.pop_front();
        progress_.reset();
        changed_.notify_all();
    }
}

Workshop::Ended Workshop::carry_out(const Command& command, bool is_by_hand) {
    try {
        const auto* const change = std::get_if<SetRecipe>(&command);
        if (is_by_hand && change != nullptr && store::RecipeRecord::of(change->recipe) == save_->recipe_record()) {
            return {{.is_by_hand = true}};
        }
        Outcome outcome = editor_.apply(command, progress_);
        return {{.text = outcome.text, .is_by_hand = is_by_hand, .recipe = is_by_hand ? std::nullopt : outcome.recipe},
                std::move(outcome.changed)};
    } catch (const std::exception& error) {
        return {{.text = error.what(), .has_failed = true, .is_by_hand = is_by_hand}};
    }
}

}  // namespace fieldstone::edit
