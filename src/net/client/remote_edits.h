#pragma once

#include <condition_variable>
#include <functional>
#include <set>

#include "net/protocol/messages.h"
#include "store/chunk_codec.h"
#include "voxel/edit_source.h"

namespace fieldstone::net {

/// A server's edits, as far as they have been asked for. It knows which columns have any, so unedited land costs
/// nothing. Any thread may use it; the `take` calls come from the connection, in the order of their messages.
class RemoteEdits final : public EditSource {
public:
    /// `send` must not wait, nor call back.
    RemoteEdits(std::vector<std::string> block_names, std::function<void(ToServer)> send)
        : codec_(std::move(block_names)), send_(std::move(send)) {}

    [[nodiscard]] std::vector<EditedChunk> edits_in(Stack stack) const override;
    [[nodiscard]] std::vector<ChunkPos> edited_columns(ChunkPos low, ChunkPos high) const override;
    [[nodiscard]] bool has_edits(ChunkPos low, ChunkPos high) const override;
    [[nodiscard]] std::vector<SummaryRef> summaries(std::span<const SummarySquare> squares,
                                                    std::chrono::steady_clock::time_point deadline) const override;

    [[nodiscard]] const store::ChunkCodec& codec() const { return codec_; }

    /// Asks for this player's clipboard, and waits for it. Throws `Error` if there is none, or it cannot come.
    [[nodiscard]] edit::Import fetch_clipboard() const;

    // These throw `Error` for what a sound server would not send.
    void take(const Changed& changed);
    void take(const Built& built);
    void take(const ColumnPage& page);
    void take(Summaries reply);
    void take(ClipboardRecord reply);

    /// Ends all waiting, and all sending.
    void lose(const std::string& reason);

private:
    struct Column {
        enum class State : std::uint8_t { unknown, coming, known };

        State state = State::unknown;
        bool is_outdated = false;  ///< the column has changed since it was asked for
        std::map<int, EditedChunk> chunks;
        std::vector<PlacedBlock> late_cells;  ///< set while it was coming
        std::size_t bytes = 0;
    };

    [[nodiscard]] Column& note(ChunkPos chunk);
    void ask_for(ChunkPos position, Column& column) const;
    void forget(Column& column) const;
    [[nodiscard]] ChunkRef fetch_imported(ChunkPos position) const;
    void apply(const PlacedBlock& cell, Column& column);

    const store::ChunkCodec codec_;
    mutable std::mutex mutex_;
    mutable std::condition_variable arrived_;
    std::function<void(ToServer)> send_;
    std::optional<std::string> loss_;
    mutable std::map<ChunkPos, Column, ColumnOrder> columns_;  ///< the columns that have edits, with y = 0
    mutable std::size_t bytes_ = 0;
    mutable Ticket last_ticket_ = 0;
    mutable std::map<Ticket, std::optional<Summaries>> replies_;
    mutable std::map<Ticket, std::optional<ClipboardRecord>> clipboards_;
};

}  // namespace fieldstone::net
