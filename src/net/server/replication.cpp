#include "net/server/replication.h"

#include <utility>

#include "base/logging.h"
#include "base/text.h"

namespace fieldstone::net {

Replication::Replication(Connections& clients, edit::Authority& authority)
    : clients_(clients), authority_(authority), recipe_(authority.save()->recipe_record()) {
    encode_assets(recipe_.assets);
}

void Replication::fill_in(recipe::Assets& assets) const {
    assets.fill_in(recipe_.assets);
    assets.fill_in(earlier_assets_);
}

void Replication::welcome(ClientConnection& client) const {
    if (client.follows_edits()) {
        client.blocks_told = blocks_.end();
    }
}

void Replication::tick(std::uint64_t ticks) {
    std::uint64_t oldest_needed = blocks_.end().first;
    for (auto& [id, client] : clients_) {
        if ((ticks + id) % limits::ticks_per_second == 0) {
            send_distant_changes(client);
        }
        oldest_needed = client.blocks_told ? std::min(oldest_needed, client.blocks_told->first) : oldest_needed;
    }
    blocks_.forget_before(oldest_needed);
    if (ticks % (5 * limits::ticks_per_second) == 0) {
        share_clock();  // which is also how clients know that a quiet server is alive
    }
}

void Replication::share_clock() {
    clients_.send_to_all(Time{authority_.clock().now()});
}

void Replication::publish(const edit::EditResult& change, ConnectionId author) {
    if (change.has_set_clock) {
        log(LogLevel::info, "{}: {}", printable(change.player), change.result.text);
        share_clock();
    }
    if (change.recipe) {
        share_assets(change.recipe->assets());
        recipe_ = store::RecipeRecord::of(*change.recipe);
    }
    if (!change.changed.empty() && !change.cells.empty()) {
        std::ranges::for_each(change.cells, [&](const PlacedBlock& cell) { blocks_.add(cell, author); });
    }
    const std::string changes = change.cells.empty() ? encode_stacks(change.changed) : "";
    if (changes.empty() && !change.recipe) {
        return;
    }
    for (auto& [id, client] : clients_) {
        if (!client.follows_edits()) {
            continue;
        }
        if (change.recipe) {
            client.send(NewRecipe{change.player, id == author, recipe_});
        }
        send_changes(client, changes);
    }
}

/// Clients have the files of the present recipe, and get only those that are new.
void Replication::share_assets(const recipe::Assets& assets) {
    if (assets == recipe_.assets) {
        return;
    }
    const std::string bytes = encode(ToClient(RecipeFiles{assets.leaving_out(recipe_.assets)}));
    for (const auto& [id, client] : clients_) {
        if (client.follows_edits()) {
            client.link->send(bytes);
        }
    }
    earlier_assets_ = recipe_.assets;
    encode_assets(assets);
}

void Replication::encode_assets(const recipe::Assets& assets) {
    encoded_assets_ = assets.empty() ? "" : encode(ToClient(RecipeFiles{assets}));
}

void Replication::send_cells(ClientConnection& client) const {
    if (client.blocks_told) {
        if (Built built{blocks_.take_near(*client.blocks_told, client.id, client.pose)}; !built.cells.empty()) {
            client.send(std::move(built));
        }
    }
}

void Replication::send_distant_changes(ClientConnection& client) {
    if (client.blocks_told) {
        send_changes(client, encode_stacks(stacks_of(blocks_.take_missed(*client.blocks_told))));
    }
}

void Replication::send_changes(ClientConnection& client, const std::string& encoded) const {
    if (!encoded.empty()) {
        send_cells(client);  // or older blocks could be laid over a column that was fetched after this
        client.link->send(encoded);
    }
}

}  // namespace fieldstone::net
