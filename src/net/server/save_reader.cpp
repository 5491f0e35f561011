#include "net/server/save_reader.h"

#include <fmt/format.h>

#include "edit/places.h"
#include "net/protocol/probes.h"

namespace fieldstone::net {

void SaveReader::read_for(ClientConnection& client, jobs::SerialQueue& queue, std::function<std::string()> read,
                          int weight) {
    client.open_reads += weight;
    queue.post([this, id = client.id, weight, read = std::move(read)] {
        try {
            clients_.post_for(id, [weight, bytes = read()](ClientConnection& asker) {
                asker.open_reads -= weight;
                asker.link->send(bytes);
            });
        } catch (const std::exception& error) {
            clients_.post_for(id, [this, reason = std::string(error.what())](ClientConnection& asker) {
                clients_.dismiss(asker, reason);
            });
        }
    });
}

void SaveReader::handle(ClientConnection& client, const FetchColumn& fetch) {
    read_for(client, fetches_, [this, from = fetch.from] {
        ColumnPage page{from};
        std::size_t bytes = 0;
        for (store::StoredChunk& chunk : save_.stored_in({from, whole_column(from).high_y})) {
            page.is_last = bytes < limits::page_bytes;
            if (!page.is_last) {
                break;
            }
            bytes += sizeof(chunk) + chunk.packed.size() + chunk.damage.size();
            page.chunks.push_back(std::move(chunk));
        }
        return encode(ToClient(std::move(page)));
    });
}

/// It answers for as many squares as are quickly done.
void SaveReader::handle(ClientConnection& client, const FetchSummaries& fetch) {
    if (fetch.level < 1 || fetch.level > coarsest_summary || fetch.columns.empty() ||
        fetch.columns.size() > limits::columns_per_request) {
        throw Error("that is no request for summaries");
    }
    read_for(client, fetches_, [this, fetch] {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
        Summaries reply{fetch.ticket};
        std::size_t bytes = 0;
        for (const ChunkPos column : fetch.columns) {
            auto summary = save_.packed_summary(SummarySquare::around(column, fetch.level), deadline);
            if (summary) {
                bytes += reply.summaries.emplace_back(std::move(*summary)).size();
            }
            if (!summary || bytes > limits::page_bytes || std::chrono::steady_clock::now() > deadline) {
                break;
            }
        }
        return encode(ToClient(std::move(reply)));
    });
}

/// The reply may be large, so nothing more is read from the client until it is on its way.
void SaveReader::handle(ClientConnection& client, const FetchClipboard& fetch) {
    if (client.purpose == Purpose::look) {
        throw Error("a clipboard needs a name");
    }
    const auto read = [this, ticket = fetch.ticket, name = client.person.name] {
        ClipboardRecord reply{ticket};
        try {
            reply.stored = save_.clipboard(name);
        } catch (const Error&) {  // the cause would name the server's files
            reply.fault = "the clipboard is damaged; copy again";
        }
        if (reply.stored && reply.stored->size() > limits::clipboard_bytes) {
            reply.fault = fmt::format(
                "the clipboard has over {} MiB, which is too much for the server to send; copy "
                "less, or use 'paste'",
                limits::clipboard_bytes >> 20);
            reply.stored.reset();
        }
        return encode(ToClient(std::move(reply)));
    };
    read_for(client, fetches_, read, limits::open_reads);
}

/// The client hears of every change from its welcome on, so none falls between that and this list.
void SaveReader::send_overview(ClientConnection& client, const store::RecipeRecord& recipe) {
    const bool has_record = client.plays() && client.has_password;
    read_for(client, overviews_,
             [this, recipe, wants_edits = client.follows_edits(), has_record, name = client.person.name] {
                 if (!probed_ || probed_->first != recipe) {
                     probed_.emplace(recipe, probe_hashes(Terrain(recipe.read("recipe"), simd_)));
                 }
                 std::vector<Stack> stacks;
                 if (wants_edits) {
                     const auto columns = save_.edited_columns(chunk_of(world_box.min), chunk_of(world_box.max));
                     std::ranges::transform(columns, std::back_inserter(stacks), whole_column);
                 }
                 const MarkedPlaces places{has_record ? edit::read_places(save_, name) : std::vector<NamedPlace>()};
                 return encode_stacks(stacks) + (places.all.empty() ? "" : encode(ToClient(places))) +
                        encode(ToClient(Ready{probed_->second, has_record ? save_.player(name) : std::nullopt}));
             });
}

}  // namespace fieldstone::net
