#include "edit/history.h"

#include <fmt/format.h>

#include "base/text.h"

namespace fieldstone::edit {

History::History(const store::Save& save, std::string player)
    : save_(save), player_(std::move(player)), headers_(save.history(player_)) {
    for (const auto& [id, header] : headers_) {
        bytes_ += header.bytes;
    }
}

std::optional<store::StepId> History::next_to_undo() const {
    const auto found =
        std::find_if(headers_.rbegin(), headers_.rend(), [](const auto& entry) { return !entry.second.is_undone; });
    return found == headers_.rend() ? std::nullopt : std::optional(found->first);
}

std::optional<store::StepId> History::next_to_redo() const {
    const std::optional<store::StepId> last_done = next_to_undo();
    const auto found = last_done ? headers_.upper_bound(*last_done) : headers_.begin();
    return found == headers_.end() ? std::nullopt : std::optional(found->first);
}

Step History::read(store::StepId id) const {
    try {
        return Step::from_stored(save_.step(id).value_or(""));
    } catch (const Error& error) {
        throw Error(fmt::format("the record of {} is damaged: {}", in_quotes(label(id)), error.what()));
    }
}

void History::add(std::string label, const Step& step, store::Batch& batch) {
    const store::StepId id = save_.last_step() + 1;
    const std::string& stored = batch.steps[id] = step.stored();
    forget_undone(batch);
    batch.headers[id] = headers_[id] = {player_, std::move(label), stored.size()};
    bytes_ += stored.size();
    while (headers_.size() > most_steps || (bytes_ > most_bytes && headers_.size() > 1)) {
        remove(headers_.begin()->first, batch);
    }
}

void History::forget_undone(store::Batch& batch) {
    while (!headers_.empty() && headers_.rbegin()->second.is_undone) {
        remove(headers_.rbegin()->first, batch);
    }
}

void History::mark(store::StepId id, bool is_undone, store::Batch& batch) {
    headers_.at(id).is_undone = is_undone;
    batch.headers[id] = headers_.at(id);
}

void History::remove(store::StepId id, store::Batch& batch) {
    bytes_ -= headers_.at(id).bytes;
    headers_.erase(id);
    batch.headers[id] = std::nullopt;
}

}  // namespace fieldstone::edit
