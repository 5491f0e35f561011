// The sections of a mesh of blocks are the chunks that its box touches.

#include "exchange/block_export.h"
#include "exchange/cubes/block_faces.h"
#include "jobs/parallel.h"

namespace fieldstone::exchange {
namespace {

/// The chunks that a box touches, with their edits.
class LoadedChunks {
public:
    LoadedChunks(const Region& region, const Box& box, int threads)
        : first_(chunk_of(box.min)), size_(chunk_of(box.max) - first_ + 1), chunks_(size_.x * size_.y * size_.z) {
        const Stacks stacks(box);
        jobs::parallel_for(
            threads, stacks.size(), [&] { return make_chunk_reader(region); },
            [&](const formats::ChunkReader& read, std::size_t i) {
                read(stacks[i], [&](ChunkPos position, const ChunkRef& chunk) { chunks_[slot_of(position)] = chunk; });
            });
    }

    [[nodiscard]] const Chunk& at(ChunkPos position) const { return *chunks_[slot_of(position)]; }

private:
    [[nodiscard]] int slot_of(ChunkPos position) const {
        const glm::ivec3 offset = position - first_;
        return (offset.z * size_.x + offset.x) * size_.y + offset.y;
    }

    ChunkPos first_;
    glm::ivec3 size_;
    std::vector<ChunkRef> chunks_;
};

bool is_all_opaque(const Chunk& chunk) {
    return std::ranges::all_of(chunk.palette(), &Block::is_opaque);
}

class BlockSurface final : public Surface {
public:
    using Mesher = std::function<SectionMesh(const PaddedBlocks&)>;

    BlockSurface(const ExportJob& job, Mesher mesher) : job_(job), box_(job.region.box), mesher_(std::move(mesher)) {}

    [[nodiscard]] glm::ivec3 sections() const override { return chunk_of(box_.max) - chunk_of(box_.min) + 1; }

    [[nodiscard]] glm::dvec3 section_corner(glm::ivec3 section) const override {
        return corner_of(origin_of(chunk_of(box_.min) + section)) - corner_of(box_.min);
    }

    void mesh(const Batch& batch, int threads, const SectionEncoder& encode) const override {
        const ChunkPos first = chunk_of(box_.min) + batch.first;
        const Box whole{origin_of(first), box_of(first + (batch.size - 1)).max};
        const LoadedChunks chunks(job_.region, overlap(grown(whole, 1), box_), threads);

        // Threads take turns, so a thread that drew an empty chunk would only wait.
        std::vector<ChunkPos> wanted;
        Stacks(whole).for_each_chunk([&](ChunkPos position) {
            may_have_faces(chunks, position) ? wanted.push_back(position) : job_.progress.advance();
        });
        jobs::parallel_for_in_order(
            threads, wanted.size(), [] { return 0; },
            [&](int /*worker*/, std::size_t i) {
                job_.progress.advance();
                return encode(mesher_(padded(chunks, wanted[i])));
            },
            [](const Commit& commit) { commit(); });
    }

private:
    [[nodiscard]] bool may_have_faces(const LoadedChunks& chunks, ChunkPos position) const {
        const Chunk& chunk = chunks.at(position);
        if (chunk.is_all(blocks::air)) {
            return false;
        }
        if (const Box around = grown(box_of(position), 1); overlap(around, box_) != around) {
            return true;
        }
        const auto is_hidden_by = [&](Face face) {
            const Chunk& neighbour = chunks.at(position + normal_of(face));
            return (is_all_opaque(chunk) && is_all_opaque(neighbour)) ||
                   (chunk.is_all(blocks::water) && neighbour.is_all(blocks::water));
        };
        return !std::ranges::all_of(all_faces, is_hidden_by);
    }

    [[nodiscard]] PaddedBlocks padded(const LoadedChunks& chunks, ChunkPos centre) const {
        const glm::dvec3 origin = corner_of(origin_of(centre));
        PaddedBlocks padded{.origin = glm::ivec3(origin - corner_of(box_.min))};
        const Box around = overlap(grown(box_of(centre), 1), box_);
        Stacks(around).for_each_chunk([&](ChunkPos position) {
            formats::for_each_run_within(
                around, position, chunks.at(position), [&](BlockPos first, int length, Block block) {
                    std::fill_n(&padded.blocks[PaddedBlocks::index_of(corner_of(first) - origin)], length, block);
                });
        });
        return padded;
    }

    const ExportJob& job_;
    Box box_;
    Mesher mesher_;
};

}  // namespace

std::unique_ptr<Surface> make_block_surface(const ExportJob& job, Purpose purpose) {
    return std::make_unique<BlockSurface>(
        job, [purpose, gap = finest_detail(job.region.box)](const PaddedBlocks& blocks) {
            return purpose == Purpose::printing ? manifold_faces(blocks, gap) : visible_faces(blocks);
        });
}

std::unique_ptr<Surface> make_unmerged_block_surface(const ExportJob& job) {
    return std::make_unique<BlockSurface>(job, BlockSurface::Mesher(unmerged_faces));
}

}  // namespace fieldstone::exchange
