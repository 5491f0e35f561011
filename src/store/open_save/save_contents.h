#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <set>

#include "store/database/tables.h"

namespace fieldstone::store {

/// What an open save holds at this moment: the rows of its file, under the changes that are not durable yet. Any thread
/// may call any method.
class SaveContents {
public:
    /// `reader` is null for a world that has no file yet. `file` names the save in errors. `blocks` is the table of
    /// blocks for the first write.
    SaveContents(std::filesystem::path file, std::unique_ptr<Database> reader, std::vector<BlockRecord> blocks);

    /// While one of these lives, reads of chunks and layers share a transaction, since beginning one costs more than
    /// such a read. They see the same as without it.
    class Burst {
    public:
        explicit Burst(const SaveContents& contents);
        ~Burst();

        Burst(const Burst&) = delete;
        Burst& operator=(const Burst&) = delete;

    private:
        const SaveContents& contents_;
    };

    // `Save` documents these reads.
    [[nodiscard]] RecipeRecord recipe_record() const;
    [[nodiscard]] std::optional<PlayerRecord> player(const std::string& name) const;
    [[nodiscard]] std::optional<std::string> setting(const std::string& name) const;
    [[nodiscard]] std::optional<std::string> clipboard(const std::string& player) const;
    [[nodiscard]] std::int64_t world_id() const;
    [[nodiscard]] std::map<StepId, StepHeader> history(const std::string& player) const;
    [[nodiscard]] std::optional<std::string> step(StepId id) const;
    [[nodiscard]] StepId new_step();
    [[nodiscard]] std::vector<StoredLayer> layers(const Subject& subject, StepId newest, std::size_t most) const;
    [[nodiscard]] std::set<Subject> subjects_of(const std::string& player, Subject after) const;
    [[nodiscard]] std::vector<StoredChunk> stored_in(Stack stack) const;
    [[nodiscard]] std::vector<ChunkPos> edited_columns(ChunkPos low, ChunkPos high) const;

    /// Whether `edited_columns` would give any. Throws `Error` if the file cannot tell.
    [[nodiscard]] bool has_edits(ChunkPos low, ChunkPos high) const;

    /// The edited chunks of a few columns. A damaged one is left out, and clears `is_whole`. It may throw `Error`.
    [[nodiscard]] PackedChunks chunks_in(ChunkPos low, ChunkPos high, bool& is_whole) const;

    /// The file's summary of a square, unless it has none or the square has changes that are not durable yet.
    [[nodiscard]] std::optional<StoredSummary> summary(SummarySquare square) const;

    /// Adds changes, which every later read sees.
    void add(Batch batch);

    /// How many of the added batches had work, in the sense of `Batch::has_work`.
    [[nodiscard]] std::uint64_t work_count() const;

    /// How many changes of chunks are not durable yet.
    [[nodiscard]] std::size_t unwritten_chunks() const;

    /// Returns all the changes that are not durable yet, for the one writer. The reference stays valid and unchanged
    /// until that writer calls `begin_write` again, or `end_write`.
    [[nodiscard]] const Batch& begin_write();

    /// Drops the changes that the writer has made durable, and returns them to be freed outside any lock. A
    /// `new_reader` replaces the present connection.
    [[nodiscard]] Batch end_write(std::unique_ptr<Database> new_reader);

    [[nodiscard]] bool has_file() const;

    /// Whether there is a connection that sees what a writer commits.
    [[nodiscard]] bool is_live() const;

    /// A connection that holds on to one moment keeps a writer's log out of the file. If that has gone on for a second,
    /// this method switches to a private copy of the file.
    void let_writer_pass();

    /// Fills an empty database with the file and all the changes. Returns the `work_count` that the copy includes.
    std::uint64_t copy_to(Database& copy) const;

    /// Closes the connection. Nothing may be read afterwards.
    void close();

private:
    /// The latest value for a key among the changes in memory, or else what `read` finds in the file.
    template <typename Key, typename Value>
    std::optional<Value> latest(std::map<Key, Value> Batch::*changes, const Key& key,
                                std::optional<Value> (*read)(Database&, const Key&)) const;

    /// Reads the file a page of rows at a time, so that nobody waits for long. `read_page` returns its count of rows.
    void read_in_pages(const std::function<std::size_t(Database&)>& read_page) const;

    /// Whether any column from `low` to `high` has chunks that are not durable yet. It needs the lock.
    [[nodiscard]] bool has_changes(ChunkPos low, ChunkPos high) const;

    // These need the lock. A transaction sees no later commit, so it ends before the changes in memory are dropped.
    void share_transaction() const;
    void end_shared_transaction() const;

    const std::filesystem::path file_;
    const std::filesystem::file_time_type opened_at_ = std::filesystem::file_time_type::clock::now();

    mutable std::mutex mutex_;
    std::unique_ptr<Database> reader_;
    Batch waiting_;
    Batch being_written_;            ///< older than `waiting_`; the writer reads it without the lock
    mutable recipe::Assets assets_;  ///< the latest recipe's files, kept so that they are read and decoded once
    mutable int bursts_ = 0;
    mutable bool has_shared_transaction_ = false;
    std::optional<StepId> last_step_;
    std::uint64_t work_count_ = 0;
};

/// A temporary copy of a database, which no other connection sees.
[[nodiscard]] std::unique_ptr<Database> private_copy_of(Database& database);

}  // namespace fieldstone::store
