#include "exchange/block_export.h"

#include "jobs/parallel.h"
#include "terrain/chunk_generator.h"

namespace fieldstone::exchange {
namespace {

void count_chunk(const Box& box, ChunkPos position, const Chunk& chunk, formats::BlockCounts& counts) {
    const Box part = overlap(box, box_of(position));
    if (chunk.is_uniform()) {
        counts[chunk.palette()[0]] += static_cast<std::uint64_t>(volume_of(part));
        return;
    }
    const LocalPos low = local_of(part.min);
    const LocalPos high = local_of(part.max);
    std::vector<std::uint64_t> by_index(chunk.palette().size());
    for (int y = low.y; y <= high.y; ++y) {
        for (int z = low.z; z <= high.z; ++z) {
            chunk.for_each_run(row_index(y, z), [&](std::uint32_t index, int first, int end) {
                by_index[index] += std::max(std::min(end, high.x + 1) - std::max(first, low.x), 0);
            });
        }
    }
    for (std::size_t index = 0; index < by_index.size(); ++index) {
        if (by_index[index] > 0) {
            counts[chunk.palette()[index]] += by_index[index];
        }
    }
}

/// Announces the steps of both passes.
formats::BlockCounts count_blocks(const ExportJob& job, const std::function<formats::ChunkReader()>& make_reader) {
    struct Counter {
        formats::ChunkReader read;
        formats::BlockCounts counts;
    };
    const Stacks stacks(job.region.box);
    job.progress.expect(2 * static_cast<std::uint64_t>(stacks.chunks()));
    const std::vector<Counter> counters = jobs::parallel_for(
        job.options.threads, stacks.size(), [&] { return Counter{make_reader()}; },
        [&](Counter& counter, std::size_t i) {
            counter.read(stacks[i], [&](ChunkPos position, const ChunkRef& chunk) {
                count_chunk(job.region.box, position, *chunk, counter.counts);
            });
        });
    formats::BlockCounts counts;
    for (const Counter& counter : counters) {
        for (const auto& [block, count] : counter.counts) {
            counts[block] += count;
        }
    }
    if (formats::filled_cells(counts) == 0) {
        refuse_empty_box();
    }
    return counts;
}

}  // namespace

formats::ChunkReader make_chunk_reader(const Region& region, ImportedAs imported) {
    const auto generator = std::make_shared<terrain::ChunkGenerator>(*region.terrain.compiled());
    return [&region, generator, imported](Stack stack, const formats::ChunkVisitor& visit) {
        generator->for_each_shared_chunk(stack, region.edits.get(), imported, std::cref(visit));
    };
}

formats::BlockSource block_source_of(const ExportJob& job, ImportedAs imported) {
    const auto make_reader = [&job, imported]() -> formats::ChunkReader {
        return [&job, read = make_chunk_reader(job.region, imported)](Stack stack, const formats::ChunkVisitor& visit) {
            read(stack, [&](ChunkPos position, const ChunkRef& chunk) {
                job.progress.advance();
                visit(position, chunk);
            });
        };
    };
    return {job.region.box, job.options.threads, [&job, make_reader] { return count_blocks(job, make_reader); },
            make_reader};
}

}  // namespace fieldstone::exchange
