#include "edit/history/history.h"

#include <fmt/format.h>

#include "base/logging.h"
#include "base/text.h"
#include "edit/history/step_listing.h"
#include "store/layer.h"

namespace fieldstone::edit {

History::History(const store::Save& save, std::string player, std::size_t undo_steps)
    : save_(save), player_(std::move(player)), undo_steps_(undo_steps), headers_(save.history(player_)) {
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

std::vector<store::StepId> History::steps_to_settle(std::size_t more_steps, std::size_t more_bytes) const {
    std::vector<store::StepId> steps;
    std::size_t bytes = bytes_ + more_bytes;
    for (const auto& [id, header] : headers_) {
        const std::size_t left = headers_.size() + more_steps - steps.size();
        if (left <= undo_steps_ && (bytes <= most_bytes || left == 1)) {
            break;
        }
        steps.push_back(id);
        bytes -= header.bytes;
    }
    return steps;
}

std::size_t History::bytes_displaced_by(std::size_t more_steps, std::size_t more_bytes) const {
    std::size_t bytes = 0;
    for (const store::StepId id : steps_to_settle(more_steps, more_bytes)) {
        bytes += headers_.at(id).bytes;
    }
    for (auto entry = headers_.rbegin(); entry != headers_.rend() && entry->second.is_undone; ++entry) {
        bytes += entry->second.bytes;
    }
    return bytes;
}

std::string History::listing() const {
    std::vector<HistoryStep> steps;
    for (const auto& [id, header] : headers_) {
        const std::uint64_t number =
            steps.empty() ? std::max<std::uint64_t>(header.number, 1) : steps.back().number + 1;
        steps.push_back({number, header.label, header.is_undone});
    }
    return listing_of(steps);
}

std::vector<store::Subject> History::subjects(store::StepId id) const {
    try {
        return store::subjects_in(save_.step(id).value_or(""));
    } catch (const Error& error) {
        throw Error(fmt::format("the record of {} is damaged: {}", in_quotes(label(id)), error.what()));
    }
}

void History::add(store::StepId id, std::string label, store::Batch& batch) {
    store::StepHeader header{player_, std::move(label)};
    std::vector<store::Subject> written;
    for (const auto& [key, layer] : batch.layers) {
        if (layer && layer->step == id) {
            written.push_back(key.first);
            header.bytes += key.first.size() + layer->data.size();
        }
    }
    for (const auto& [position, edits] : batch.chunks) {
        header.bytes += edits.size();
    }
    header.number = steps_done() + 1;
    batch.steps[id] = store::step_record(written);
    forget_undone(batch);
    bytes_ += header.bytes;
    batch.headers[id] = headers_[id] = std::move(header);
}

std::uint64_t History::clear(store::Batch& batch) {
    const std::uint64_t done = steps_done();
    while (!headers_.empty()) {
        remove(headers_.begin()->first, batch);
    }
    return done;
}

std::uint64_t History::steps_done() const {
    if (const std::optional<store::StepId> last = next_to_undo()) {
        return headers_.at(*last).number;
    }
    return headers_.empty() ? 0 : std::max<std::uint64_t>(headers_.begin()->second.number, 1) - 1;
}

/// Its chunks need no lock for this, since a layer that is undone shows nowhere, and only its player changes it.
void History::forget_undone(store::Batch& batch) {
    while (!headers_.empty() && headers_.rbegin()->second.is_undone) {
        const store::StepId id = headers_.rbegin()->first;
        try {
            for (const store::Subject& subject : subjects(id)) {
                batch.layers[{subject, id}] = std::nullopt;
            }
        } catch (const Error& error) {
            log_line(LogLevel::warning, error.what());
        }
        remove(id, batch);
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
