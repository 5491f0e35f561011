#include "store/save.h"

#include <stdexcept>
#include <utility>

#include "base/files/files.h"
#include "store/database/migration.h"
#include "store/database/schema.h"
#include "store/failure.h"
#include "store/summary_codec.h"

namespace fieldstone::store {
namespace {

namespace fs = std::filesystem;

std::unique_ptr<Database> reader_of(const fs::path& file) {
    return std::make_unique<Database>(connect_to_read(file));
}

}  // namespace

std::shared_ptr<Save> Save::open_to_read(const fs::path& file) {
    return trying_to("open", file, [&] {
        std::unique_ptr<Database> reader = reader_of(file);
        reader->run("BEGIN");  // never ended, so all reads see one moment
        return std::shared_ptr<Save>(new Save(file, std::move(reader), nullptr));
    });
}

std::shared_ptr<Save> Save::open_to_write(const fs::path& file) {
    return trying_to("open", file, [&] {
        auto writer = std::make_unique<SaveWriter>(file);
        std::unique_ptr<Database> reader = reader_of(file);
        writer->expect_revision(read_revision(*reader));
        if (format_of(*reader) < format_version) {  // the file will get the same rows when it is first written
            reader = private_copy_of(*reader);
            migrate(*reader);
        }
        return std::shared_ptr<Save>(new Save(file, std::move(reader), std::move(writer)));
    });
}

std::shared_ptr<Save> Save::begin(const Recipe& recipe, const fs::path& folder) {
    std::shared_ptr<Save> save(new Save(folder / file_stem_for(recipe.name()), nullptr, nullptr));
    save->write({.recipe = RecipeRecord::of(recipe)});
    return save;
}

Save::Save(fs::path file, std::unique_ptr<Database> reader, std::unique_ptr<SaveWriter> writer)
    : file_(std::move(file)),
      codec_(reader ? adopt_blocks(read_blocks(*reader)) : std::vector<std::string>()),
      is_read_only_(reader && !writer),
      contents_(file_, std::move(reader), is_read_only_ ? std::vector<BlockRecord>() : codec_.records()),
      summaries_(contents_, codec_, !is_read_only_) {
    if (is_read_only_) {
        watcher_.emplace(file_, contents_);
    } else {
        queue_.emplace(file_, std::move(writer), contents_, summaries_, rescuer_);
        summariser_.emplace(contents_, summaries_);
    }
}

Save::~Save() = default;

Recipe Save::recipe() const {
    const RecipeRecord record = recipe_record();
    const std::lock_guard lock(parsed_mutex_);
    if (!parsed_ || parsed_->first != record) {
        parsed_.emplace(record, record.read(file_.filename().string()));
    }
    return parsed_->second;
}

std::vector<StoredChunk> Save::every_chunk_in(Stack stack) const {
    std::vector<StoredChunk> chunks;
    for (ChunkPos position = stack.low; position.y <= stack.high_y; ++position.y) {
        chunks.push_back({position});
    }
    for (StoredChunk& stored : stored_in(stack)) {
        chunks[stored.position.y - stack.low.y] = std::move(stored);
    }
    return chunks;
}

std::vector<EditedChunk> Save::edits_in(Stack stack) const {
    std::vector<EditedChunk> chunks;
    for (const auto& [position, packed, damage] : stored_in(stack)) {
        try {
            chunks.push_back(damage.empty() ? codec_.unpack_looks(position, packed)
                                            : EditedChunk{position, nullptr, damage});
        } catch (const Error& error) {
            chunks.push_back({position, nullptr, damage_message(position, error)});
        }
    }
    return chunks;
}

bool Save::has_edits(ChunkPos low, ChunkPos high) const {
    try {
        return contents_.has_edits(low, high);
    } catch (const Error&) {
        return true;  // whoever reads the chunks learns what is damaged
    }
}

std::vector<SummaryRef> Save::summaries(std::span<const SummarySquare> squares,
                                        std::chrono::steady_clock::time_point deadline) const {
    const SaveContents::Burst reads = burst();
    if (squares.empty() || squares.front().level < first_wide_summary) {
        return EditSource::summaries(squares, deadline);
    }
    std::vector<SummaryRef> all;
    for (const SummarySquare square : squares) {
        const std::optional<std::string> packed = packed_summary(square, deadline);
        if (!packed) {
            break;
        }
        try {
            all.push_back(unpack_summary(*packed, square, codec_));
        } catch (const Error&) {
            all.push_back(std::make_shared<const EditSummary>());  // it names a block that this program cannot show
        }
    }
    return all;
}

void Save::write(Batch batch) {
    const bool has_recipe = batch.recipe.has_value();
    if (!queue_) {
        throw std::logic_error("a save that was opened to read was written to");
    }
    queue_->write(std::move(batch));
    recipe_count_ += has_recipe ? 1 : 0;
}

void Save::hold_back() {
    if (queue_) {
        queue_->hold_back();
    }
}

void Save::keep() {
    if (queue_) {
        queue_->keep();
    }
}

void Save::flush() {
    if (queue_) {
        queue_->flush();
    }
}

void Save::require_writable() {
    write({});
    keep();
    flush();
}

void Save::copy_to(const fs::path& file) {
    rescuer_.copy_to(file, status().file.value_or(""));
}

void Save::rescue_to(const fs::path& file) {
    rescuer_.rescue_to(file, status().file.value_or(""));
}

void Save::rescue() {
    rescuer_.rescue(stem(), status().file.value_or(""));
}

std::string Save::stem() const {
    return status().file.value_or(file_).stem().string();
}

SaveStatus Save::status() const {
    return queue_ ? queue_->status() : SaveStatus{file_};
}

}  // namespace fieldstone::store
