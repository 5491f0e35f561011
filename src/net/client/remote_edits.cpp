// A page shows its column at some moment after it was asked for. So blocks that were set meanwhile are laid over it,
// which does no harm if it has them already, and after any other change it is asked for again.

#include "net/client/remote_edits.h"

#include <utility>

#include <fmt/format.h>

#include "base/text.h"
#include "edit/clipboard.h"
#include "net/protocol/limits.h"
#include "store/compression.h"
#include "store/summary_codec.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::net {
namespace {

/// The columns this near to one that is needed are asked for with it, which saves their round trips.
constexpr int reach_ahead = 2;

}  // namespace

std::vector<EditedChunk> RemoteEdits::edits_in(Stack stack) const {
    const ChunkPos position{stack.low.x, 0, stack.low.z};
    std::unique_lock lock(mutex_);
    const auto found = columns_.find(position);
    if (found == columns_.end()) {
        return {};
    }
    Column& column = found->second;
    while (column.state != Column::State::known && !loss_) {
        ask_for(position, column);
        for_each_position({{-reach_ahead, 0, -reach_ahead}, {reach_ahead, 0, reach_ahead}}, [&](BlockPos by) {
            if (const auto other = columns_.find(position + glm::ivec3(by.x, 0, by.z));
                other != columns_.end() && bytes_ < limits::column_bytes / 4) {
                ask_for(other->first, other->second);
            }
        });
        arrived_.wait(lock);
    }
    if (column.state != Column::State::known) {
        return {{stack.low, nullptr, "the connection is lost: " + loss_.value_or("")}};
    }
    std::vector<EditedChunk> chunks;
    for (auto next = column.chunks.lower_bound(stack.low.y); next != column.chunks.end() && next->first <= stack.high_y;
         ++next) {
        chunks.push_back(next->second);
    }
    if (bytes_ > limits::column_bytes / 2) {
        std::ranges::for_each(columns_, [&](auto& entry) { forget(entry.second); });
    }
    return chunks;
}

std::vector<ChunkPos> RemoteEdits::edited_columns(ChunkPos low, ChunkPos high) const {
    const std::lock_guard lock(mutex_);
    std::vector<ChunkPos> found;
    for_each_in_columns(columns_, low, high, [&](ChunkPos position, const Column&) { found.push_back(position); });
    return found;
}

bool RemoteEdits::has_edits(ChunkPos low, ChunkPos high) const {
    const std::lock_guard lock(mutex_);
    return has_in_columns(columns_, low, high);
}

/// Only squares that have edits are asked for. One whose summary cannot come or cannot be read shows nothing.
std::vector<SummaryRef> RemoteEdits::summaries(std::span<const SummarySquare> squares,
                                               std::chrono::steady_clock::time_point /*deadline*/) const {
    squares = squares.first(std::min(squares.size(), limits::columns_per_request));
    std::vector<SummaryRef> all(squares.size(), std::make_shared<const EditSummary>());
    std::vector<std::size_t> asked;
    std::vector<ChunkPos> columns;
    std::unique_lock lock(mutex_);
    for (std::size_t index = 0; index < squares.size(); ++index) {
        if (has_in_columns(columns_, squares[index].first(), squares[index].last())) {
            asked.push_back(index);
            columns.push_back(squares[index].first());
        }
    }
    if (asked.empty() || loss_) {
        return all;
    }
    const Ticket ticket = ++last_ticket_;
    const std::optional<Summaries>& awaited = replies_[ticket];
    send_(FetchSummaries{ticket, static_cast<std::uint8_t>(squares.front().level), std::move(columns)});
    arrived_.wait(lock, [&] { return awaited || loss_; });
    const std::optional<Summaries> reply = std::move(replies_.extract(ticket).mapped());
    lock.unlock();

    std::size_t bytes = 0;
    for (std::size_t count = 0; reply && count < asked.size(); ++count) {
        const std::size_t index = asked[count];
        if (count == reply->summaries.size() || bytes > limits::column_bytes / 4) {
            all.resize(index);
            break;
        }
        try {
            all[index] = store::unpack_summary(reply->summaries[count], squares[index], codec_);
            bytes += all[index]->memory_bytes();
        } catch (const Error&) {
            continue;
        }
    }
    return all;
}

edit::Import RemoteEdits::fetch_clipboard() const {
    std::unique_lock lock(mutex_);
    const Ticket ticket = ++last_ticket_;
    const std::optional<ClipboardRecord>& awaited = clipboards_[ticket];
    if (!loss_) {
        send_(FetchClipboard{ticket});
    }
    arrived_.wait(lock, [&] { return awaited || loss_; });
    const std::optional<ClipboardRecord> reply = std::move(clipboards_.extract(ticket).mapped());
    if (!reply) {
        throw Error("the connection is lost: " + loss_.value_or(""));
    }
    lock.unlock();

    if (!reply->fault.empty()) {
        throw Error(shortened(reply->fault, 400));
    }
    if (reply->stored && store::decompressed_size(*reply->stored) > limits::inflated_clipboard_bytes) {
        throw Error(
            fmt::format("the clipboard's chunks take over {} MiB, which is too much to fetch from a server; copy less, "
                        "or use 'paste'",
                        limits::inflated_clipboard_bytes >> 20));
    }
    return edit::import_of(edit::read_clipboard(reply->stored, limits::inflated_clipboard_bytes), codec_.names());
}

void RemoteEdits::take(const Changed& changed) {
    const std::lock_guard lock(mutex_);
    for (const Stack& stack : changed.stacks) {
        Column& column = note(stack.low);
        column.is_outdated = true;
        forget(column);
    }
}

void RemoteEdits::take(const Built& built) {
    const std::lock_guard lock(mutex_);
    for (const PlacedBlock& cell : built.cells) {
        Column& column = note(chunk_of(cell.position));
        const bool has_room = column.late_cells.size() < chunk_volume && bytes_ < limits::column_bytes / 2;
        if (column.state == Column::State::known && has_room) {
            apply(cell, column);
        } else if (column.state == Column::State::coming && has_room) {
            column.late_cells.push_back(cell);
        } else {
            column.is_outdated = true;
            forget(column);
        }
    }
}

void RemoteEdits::take(const ColumnPage& page) {
    const std::lock_guard lock(mutex_);
    const auto found = columns_.find({page.from.x, 0, page.from.z});
    if (found == columns_.end() || found->second.state != Column::State::coming ||
        (!page.is_last && page.chunks.empty())) {
        throw Error("it sent a column that was not asked for");
    }
    Column& column = found->second;
    for (const auto& [sent_position, packed, damage] : page.chunks) {
        EditedChunk chunk{{page.from.x, sent_position.y, page.from.z}, nullptr, shortened(damage, 400)};
        try {
            if (damage.empty()) {
                chunk = codec_.unpack_looks(chunk.position, packed);
            }
        } catch (const Error& error) {
            chunk.damage = store::damage_message(chunk.position, error);
        }
        const std::size_t bytes =
            512 + (chunk.edits ? chunk.edits->memory_bytes() : 0) + (chunk.read_imported ? packed.size() : 0);
        column.bytes += bytes;
        if ((bytes_ += bytes) > limits::column_bytes) {
            throw Error(fmt::format("it has more edits in one place than this program can hold: the limit is {} MiB",
                                    limits::column_bytes >> 20));
        }
        column.chunks[sent_position.y] = std::move(chunk);
    }
    if (!page.is_last && !column.is_outdated) {
        return send_(FetchColumn{{page.from.x, page.chunks.back().position.y + 1, page.from.z}});
    }
    std::ranges::for_each(std::exchange(column.late_cells, {}), [&](const auto& cell) { apply(cell, column); });
    column.state = Column::State::known;
    if (column.is_outdated) {
        forget(column);
    }
    arrived_.notify_all();
}

void RemoteEdits::take(Summaries reply) {
    const std::lock_guard lock(mutex_);
    const auto found = replies_.find(reply.ticket);
    if (found == replies_.end()) {
        throw Error("it sent summaries that were not asked for");
    }
    found->second = std::move(reply);
    arrived_.notify_all();
}

void RemoteEdits::take(ClipboardRecord reply) {
    const std::lock_guard lock(mutex_);
    const auto found = clipboards_.find(reply.ticket);
    if (found == clipboards_.end()) {
        throw Error("it sent a clipboard that was not asked for");
    }
    found->second = std::move(reply);
    arrived_.notify_all();
}

void RemoteEdits::lose(const std::string& reason) {
    const std::lock_guard lock(mutex_);
    loss_ = loss_.value_or(reason);
    arrived_.notify_all();
}

RemoteEdits::Column& RemoteEdits::note(ChunkPos chunk) {
    const ChunkPos column{chunk.x, 0, chunk.z};
    if (columns_.size() >= limits::edited_columns && !columns_.contains(column)) {
        throw Error("it has more edited columns than this program can hold");
    }
    return columns_[column];
}

void RemoteEdits::ask_for(ChunkPos position, Column& column) const {
    if (column.state == Column::State::unknown) {
        column = {.state = Column::State::coming};
        send_(FetchColumn{whole_column(position).low});
    }
}

void RemoteEdits::forget(Column& column) const {
    if (column.state == Column::State::known) {
        bytes_ -= column.bytes;
        column = {};
    }
}

/// Only the server knows what a single block's change has made of an imported block, such as a door that has opened.
ChunkRef RemoteEdits::fetch_imported(ChunkPos position) const {
    {
        const std::lock_guard lock(mutex_);
        forget(columns_.at({position.x, 0, position.z}));
    }
    const EditedStack fetched(this, {position}, ImportedAs::originals);
    fetched.require_whole();
    const EditedChunk* const chunk = fetched.find(position);
    return chunk != nullptr ? chunk->edits : std::make_shared<const Chunk>(as_generated);
}

void RemoteEdits::apply(const PlacedBlock& cell, Column& column) {
    const ChunkPos position = chunk_of(cell.position);
    EditedChunk& chunk = column.chunks.try_emplace(position.y, EditedChunk{position}).first->second;
    if (chunk.damage.empty()) {
        ChunkBuilder builder = chunk.edits ? ChunkBuilder(*chunk.edits) : ChunkBuilder(as_generated);
        builder.set(local_of(cell.position), cell.block);
        const std::size_t before = chunk.edits ? chunk.edits->memory_bytes() : 0;
        chunk.edits = builder.build();
        if (chunk.read_imported) {
            chunk.read_imported = [this, position] { return fetch_imported(position); };
        }
        const std::size_t growth = std::max(chunk.edits->memory_bytes(), before) - before;
        column.bytes += growth;
        bytes_ += growth;
    }
}

}  // namespace fieldstone::net
