// bots [PLAYERS [SECONDS [GROUP]]]: 800 players walk and edit twice a second for a minute, in groups of 32, on a
// dedicated server that has one core.
// Targets: a 99th-percentile tick under 25 ms, under 300 MiB, at most 30 kB/s to a client, and under 50 kB to join.
//
// A bot has a connection of its own, sends what a game would, and decodes all that it gets. It keeps no world, and
// shares its thread with others, so that all the bots fit on a second core.

#include <atomic>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <deque>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>
#include <sched.h>

#include "base/process.h"
#include "net/protocol/limits.h"
#include "net/protocol/transport.h"
#include "net/protocol/wire.h"
#include "support/served.h"

namespace fieldstone {
namespace {

struct Load {
    int players = 800;
    int seconds = 60;
    int group_size = 32;
};

/// Its counts may be read from any thread.
class Bot {
public:
    Bot(std::shared_ptr<net::Link> link, int number, int group)
        : link_(std::move(link)), number_(number), group_(group) {
        link_->on = {[this] { send(net::Hello{.purpose = net::Purpose::play, .name = fmt::format("bot{}", number_)}); },
                     [this](std::string_view received) { receive(received); },
                     [this](const std::string&) { is_lost = true; }};
    }

    void play_tick() {
        if (!has_joined) {
            return;
        }
        const double angle = number_ + 0.01 * ++ticks_;
        const glm::dvec3 feet(1000 * group_ + 20 * std::cos(angle), 80, 20 * std::sin(angle));
        send(net::Move{{feet, {glm::degrees(angle), 0}}});
        ++moves;
        if ((ticks_ + number_) % (net::limits::ticks_per_second / 2) == 0) {
            const BlockPos place = block_containing(feet) + glm::ivec3(0, number_ % 32, 0);
            send(net::Build{ticks_, edit::SetBlocks{{{place, Block::named(ticks_ % 3 == 0 ? "bricks" : "glass")}}}});
        }
    }

    void leave() const { link_->close(); }

    std::atomic<bool> has_joined = false;
    std::atomic<bool> is_lost = false;
    std::atomic<std::uint64_t> bytes_to_join = 0;
    std::atomic<std::uint64_t> bytes = 0;
    std::atomic<std::uint64_t> moves = 0;
    std::atomic<std::uint64_t> confirmed = 0;

private:
    void send(net::ToServer message) const { link_->send(net::encode(std::move(message))); }

    void receive(std::string_view received) {
        bytes += received.size();
        reader_.add(received);
        while (const std::optional<net::ToClient> message = reader_.next<net::ToClient>(net::limits::server_bytes)) {
            if (const auto* const answer = std::get_if<net::Answer>(&*message)) {
                confirmed += answer->result.has_failed() ? 0 : 1;
            } else if (std::holds_alternative<net::Ready>(*message)) {
                bytes_to_join = bytes.load();
                has_joined = true;
            }
        }
    }

    std::shared_ptr<net::Link> link_;
    net::MessageReader reader_;
    int number_;
    int group_;
    net::Ticket ticks_ = 0;
};

/// As many bots as one key may have names, and their thread.
class Team {
public:
    /// Waits until they have joined.
    Team(const testing::Served& served, int first, const Load& load)
        : identity_(served.folder.path() / fmt::format("keys/{}.pem", first)) {
        for (int number = first; number < std::min(first + net::limits::names_per_key, load.players); ++number) {
            bots.emplace_back(loop_.connect(served.address), number, number / load.group_size);
        }
        loop_.repeat(net::limits::tick, [this](double) { std::ranges::for_each(bots, &Bot::play_tick); });
        loop_.start();
        testing::eventually(
            [&] { return std::ranges::all_of(bots, [](const Bot& bot) { return bot.has_joined || bot.is_lost; }); });
    }

    ~Team() {
        loop_.stop([this] { std::ranges::for_each(bots, &Bot::leave); });
        bots.clear();  // their links must go before the loop
    }

    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;

    std::deque<Bot> bots;

private:
    net::Identity identity_;
    net::Loop loop_{identity_};
};

/// Pins this thread, and all the threads that it starts from here on, to one core.
void pin_to_core(int core) {
    cpu_set_t cores{};
    CPU_SET(core, &cores);
    if (sched_setaffinity(0, sizeof(cores), &cores) != 0) {
        throw Error("this needs cores 0 and 1");
    }
}

/// What the bots have counted.
struct Counts {
    double moves = 0;
    double confirmed = 0;
    double most_bytes = 0;  ///< to one bot
};

/// The counts start again from 0.
Counts take_counts(std::deque<Team>& teams) {
    Counts counts;
    for (Team& team : teams) {
        for (Bot& bot : team.bots) {
            if (bot.is_lost || !bot.has_joined) {
                throw Error("a bot has lost its connection, or could not join");
            }
            counts.moves += static_cast<double>(bot.moves.exchange(0));
            counts.confirmed += static_cast<double>(bot.confirmed.exchange(0));
            counts.most_bytes = std::max(counts.most_bytes, static_cast<double>(bot.bytes.exchange(0)));
        }
    }
    return counts;
}

void run(const Load& load) {
    testing::Served served("overworld");
    pin_to_core(0);
    served.start({"--max-players", std::to_string(load.players)});
    pin_to_core(1);
    std::deque<Team> teams;
    for (int first = 0; first < load.players; first += net::limits::names_per_key) {
        teams.emplace_back(served, first, load);
    }
    fmt::print("joining: {} bytes of messages for the first player, and {} for the last\n",
               teams.front().bots.front().bytes_to_join.load(), teams.back().bots.back().bytes_to_join.load());

    std::this_thread::sleep_for(std::chrono::seconds(1));
    std::ignore = take_counts(teams);
    const double start = seconds_since_start();
    std::this_thread::sleep_for(std::chrono::seconds(load.seconds));
    const Counts counts = take_counts(teams);
    const double taken = seconds_since_start() - start;
    fmt::print("{}", served.console(fmt::format("status {}", std::min(load.seconds, 60))));
    fmt::print("{} players: {:.0f} moves and {:.0f} confirmed edits a second; at most {:.1f} kB/s of messages to one\n",
               load.players, counts.moves / taken, counts.confirmed / taken, counts.most_bytes / taken / 1000);
    served.process->signal(SIGTERM);
    served.process->wait();
}

}  // namespace
}  // namespace fieldstone

int main(int count, char** arguments) {
    try {
        fieldstone::Load load;
        load.players = count > 1 ? std::stoi(arguments[1]) : load.players;
        load.seconds = count > 2 ? std::stoi(arguments[2]) : load.seconds;
        load.group_size = count > 3 ? std::max(std::stoi(arguments[3]), 1) : load.group_size;
        fieldstone::run(load);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
