#pragma once

#include <atomic>
#include <filesystem>

#include "store/chunk_codec.h"
#include "store/open_save/snapshot_watcher.h"
#include "store/open_save/summariser.h"
#include "store/open_save/write_queue.h"
#include "voxel/edit_source.h"

namespace fieldstone::store {

/// An open save. Changes count at once and stay in memory until a background job has made them durable; while writing
/// fails, the job keeps trying. Any thread may call any method.
class Save final : public EditSource {
public:
    /// Opens a snapshot of the save as it is at this moment, whatever a writer does later. Throws `Error` for anything
    /// but a save.
    [[nodiscard]] static std::shared_ptr<Save> open_to_read(const std::filesystem::path& file);

    /// Opens a save to change it. Throws `Error` also if the save has another writer. A read-only file opens, and is a
    /// fault once there is a change. An older format is migrated with the first change.
    [[nodiscard]] static std::shared_ptr<Save> open_to_write(const std::filesystem::path& file);

    /// Begins a world that gets a file, with an unused name in `folder`, when something is first built in it.
    [[nodiscard]] static std::shared_ptr<Save> begin(const Recipe& recipe, const std::filesystem::path& folder);

    /// Makes a last try at writing.
    ~Save() override;

    Save(const Save&) = delete;
    Save& operator=(const Save&) = delete;

    /// Keep this while reading many chunks or layers, which is then quicker.
    [[nodiscard]] SaveContents::Burst burst() const { return SaveContents::Burst(contents_); }

    // These reads throw `Error` for a damaged record.
    [[nodiscard]] Recipe recipe() const;
    [[nodiscard]] RecipeRecord recipe_record() const { return contents_.recipe_record(); }
    [[nodiscard]] std::optional<PlayerRecord> player(const std::string& name) const { return contents_.player(name); }
    [[nodiscard]] std::optional<std::string> setting(const std::string& name) const { return contents_.setting(name); }
    [[nodiscard]] std::optional<std::string> clipboard(const std::string& player) const {
        return contents_.clipboard(player);
    }
    [[nodiscard]] std::int64_t world_id() const { return contents_.world_id(); }

    // These reads throw likewise, and are for a save that was opened to write.
    [[nodiscard]] std::map<StepId, StepHeader> history(const std::string& player) const {
        return contents_.history(player);
    }
    [[nodiscard]] std::optional<std::string> step(StepId id) const { return contents_.step(id); }

    /// Returns a step id above all the ids that have been given out.
    [[nodiscard]] StepId new_step() { return contents_.new_step(); }

    /// Up to `most` of a subject's layers, from the step `newest` down.
    [[nodiscard]] std::vector<StoredLayer> layers(const Subject& subject, StepId newest = newest_step,
                                                  std::size_t most = std::size_t{1} << 30) const {
        return contents_.layers(subject, newest, most);
    }

    /// The subjects that sort `after` some bytes and that a player has layers of, and perhaps some whose layers were
    /// removed.
    [[nodiscard]] std::set<Subject> subjects_of(const std::string& player, Subject after = "") const {
        return contents_.subjects_of(player, std::move(after));
    }

    /// The chunks of a stack that have edits, lowest first.
    [[nodiscard]] std::vector<StoredChunk> stored_in(Stack stack) const { return contents_.stored_in(stack); }

    /// The same with the chunks that have no edits too.
    [[nodiscard]] std::vector<StoredChunk> every_chunk_in(Stack stack) const;

    [[nodiscard]] std::vector<EditedChunk> edits_in(Stack stack) const override;
    [[nodiscard]] std::vector<ChunkPos> edited_columns(ChunkPos low, ChunkPos high) const override {
        return contents_.edited_columns(low, high);
    }
    [[nodiscard]] bool has_edits(ChunkPos low, ChunkPos high) const override;
    [[nodiscard]] std::vector<SummaryRef> summaries(std::span<const SummarySquare> squares,
                                                    std::chrono::steady_clock::time_point deadline) const override;

    /// The bytes of a square's summary, for `unpack_summary`; nothing if it is not made by the deadline.
    [[nodiscard]] std::optional<std::string> packed_summary(SummarySquare square,
                                                            std::chrono::steady_clock::time_point deadline) const {
        return summaries_.packed(square, deadline);
    }

    [[nodiscard]] const ChunkCodec& codec() const { return codec_; }

    /// Adds changes. Do not call it on a save that was opened to read.
    void write(Batch batch);

    /// Gives a world that has just been begun some edits, which are in no step of the history and bring it no file.
    void start_with(PackedChunks chunks) { contents_.add({.chunks = std::move(chunks)}); }

    /// A number that grows with every change of the blocks, the recipe or the history.
    [[nodiscard]] std::uint64_t work_count() const { return contents_.work_count(); }

    /// A number that grows after every change of the recipe.
    [[nodiscard]] std::uint64_t recipe_count() const { return recipe_count_; }

    /// Keeps all changes from the file until `keep`. Without that call, the changes are dropped.
    void hold_back();

    /// Ends `hold_back`, and gives a world that was begun its file even though nothing is built in it.
    void keep();

    /// Throws `Error` with the cause unless a change can be made durable now.
    void require_writable();

    /// Waits until all that was written is durable. Throws `Error` with the cause if a fresh try fails.
    void flush();

    /// Writes the whole save, with what could not be made durable, to a new file, and makes its folder. Throws `Error`.
    void copy_to(const std::filesystem::path& file);

    /// The same, and says so in the log.
    void rescue_to(const std::filesystem::path& file);

    /// Writes such a copy to the first of the `rescue_paths` that takes it, unless nothing has changed since the last
    /// copy. A save rescues itself if its file disappears after work in it.
    void rescue();

    /// The name of the save's file, or of the file that it would get, without the extension.
    [[nodiscard]] std::string stem() const;

    [[nodiscard]] SaveStatus status() const;

private:
    /// With no reader, `file` is the name to start from.
    Save(std::filesystem::path file, std::unique_ptr<Database> reader, std::unique_ptr<SaveWriter> writer);

    const std::filesystem::path file_;
    const ChunkCodec codec_;
    const bool is_read_only_;
    SaveContents contents_;
    mutable SaveSummaries summaries_;
    std::atomic<std::uint64_t> recipe_count_ = 0;
    mutable std::mutex parsed_mutex_;
    mutable std::optional<std::pair<RecipeRecord, Recipe>> parsed_;  ///< the latest recipe that was asked for
    SaveRescuer rescuer_{contents_};
    std::optional<SnapshotWatcher> watcher_;  ///< for a save that was opened to read
    std::optional<WriteQueue> queue_;         ///< for any other save
    std::optional<Summariser> summariser_;    ///< likewise; it ends first, and the queue stores what it has made
};

}  // namespace fieldstone::store
