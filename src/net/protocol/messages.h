#pragma once

// The messages of the protocol, as values; docs/protocol.md has their bytes. A message's type is its place in its
// variant, so new ones go at the end.

#include <variant>

#include "edit/edit_channel.h"
#include "net/protocol/people.h"
#include "store/database/tables.h"

namespace fieldstone::net {

inline constexpr std::uint16_t protocol_version = 6;

/// A client's number for a request, which the reply repeats.
using Ticket = std::uint32_t;

struct Hello {
    std::uint16_t version = protocol_version;
    Purpose purpose = Purpose::look;
    std::string name;
    std::string password;
};

struct Leave {};
struct Ping {};

struct Move {
    Pose pose;
};

struct Say {
    std::string text;
};

struct Build {
    Ticket ticket = 0;
    edit::Operation operation;
    bool is_dependent = false;  ///< on the sender's `Build` before it; see `edit::Sequence`
};

struct Cancel {};

/// Of one column of chunks, from a height up.
struct FetchColumn {
    ChunkPos from;
};

struct FetchSummaries {
    Ticket ticket = 0;
    std::uint8_t level = 0;
    std::vector<ChunkPos> columns;  ///< each stands for the `SummarySquare` around it
};

struct Remember {
    PlayerRecord record;
};

/// A line for one of the server's own commands.
struct RunCommand {
    Ticket ticket = 0;
    std::string line;
};

/// The files of the recipes that follow: from the server, of all; from an admin, of the next. Those that the other
/// side has come without their data.
struct RecipeFiles {
    recipe::Assets assets;
};

/// All the places that a player has marked: to the server, to be kept; from it, before `Ready`, if there are any.
struct MarkedPlaces {
    std::vector<NamedPlace> all;
};

/// Asks for the sender's own clipboard.
struct FetchClipboard {
    Ticket ticket = 0;
};

using ToServer = std::variant<Hello, Leave, Ping, Move, Say, Build, Cancel, FetchColumn, FetchSummaries, Remember,
                              RunCommand, RecipeFiles, MarkedPlaces, FetchClipboard>;

struct Goodbye {
    Cause cause = Cause::other;
    std::string reason;
};

/// A `CommandEntry` of the server's, without its handler.
struct CommandInfo {
    std::string name;
    std::string arguments;
    std::string help;
    PlayerRole role = PlayerRole::admin;
    bool may_build = false;  ///< so it must take its turn among the caller's operations
};

struct Welcome {
    Person you;
    store::RecipeRecord recipe;
    std::vector<BlockRecord> blocks;  ///< the save's table
    WorldClock clock;
    std::vector<CommandInfo> commands;
};

/// The edited columns have all been listed.
struct Ready {
    std::vector<std::uint64_t> probe_hashes;
    std::optional<PlayerRecord> record;
};

/// These have edits, and any copy of them is out of date.
struct Changed {
    std::vector<Stack> stacks;
};

/// Single blocks nearby, in the order in which they were set.
struct Built {
    std::vector<PlacedBlock> cells;
};

struct Answer {
    Ticket ticket = 0;
    CommandResult result;
};

struct ColumnPage {
    ChunkPos from;
    std::vector<store::StoredChunk> chunks;
    bool is_last = true;  ///< otherwise ask on from just above the last chunk
};

/// For the first few of the squares that were asked about, which may be none while the server still makes them.
struct Summaries {
    Ticket ticket = 0;
    std::vector<std::string> summaries;  ///< as `store::pack_summary` gives them
};

struct Sightings {
    std::vector<Sighting> all;
    bool is_whole = true;  ///< otherwise the players of the last whole list that it leaves out are still in sight
};

struct Chat {
    std::string speaker;  ///< empty for a notice
    std::string text;
};

/// Someone is here, or has another role.
struct Present {
    Person person;
};

struct Gone {
    PlayerId id = 0;
};

struct NewRecipe {
    std::string author;
    bool is_yours = false;  ///< the change comes from the command that the next `Answer` is for
    store::RecipeRecord recipe;
};

struct Time {
    WorldClock clock;
};

/// How far the client's oldest `Build` has come.
struct Working {
    std::uint8_t percent = 0;
};

struct ClipboardRecord {
    Ticket ticket = 0;
    std::optional<std::string> stored;  ///< as the save has it; nothing if there is none, or for a fault
    std::string fault;                  ///< why it cannot be sent
};

using ToClient = std::variant<Goodbye, Welcome, Ready, Changed, Built, Answer, ColumnPage, Summaries, Sightings, Chat,
                              Present, Gone, NewRecipe, Time, RecipeFiles, Working, MarkedPlaces, ClipboardRecord>;

}  // namespace fieldstone::net
