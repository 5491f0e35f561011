#pragma once

// The fields of each value on the wire, in order. `io(a, b)` writes or reads them, so one list serves both ways.

#include "net/protocol/messages.h"

namespace fieldstone::net {

// clang-format off
void fields(auto& io, BlockPos& it)               { io(it.x, it.y, it.z); }
void fields(auto& io, ChunkPos& it)               { io(it.x, it.y, it.z); }
void fields(auto& io, Box& it)                    { io(it.min, it.max); }
void fields(auto& io, Stack& it)                  { io(it.low, it.high_y); }
void fields(auto& io, BlockRecord& it)            { io(it.name, it.definition); }
void fields(auto& io, Person& it)                 { io(it.id, it.name, it.role); }
void fields(auto& io, Sighting& it)               { io(it.id, it.pose); }
void fields(auto& io, WorldClock& it)             { io(it.moment.hours, it.is_running, it.moment.season, it.moment.day, it.weather, it.moment.weather); }
void fields(auto& io, WeatherChoice& it)          { io(it.kind); }
void fields(auto& io, WeatherLevels& it)          { io(it.cloud, it.fog, it.rain, it.snow, it.wetness, it.snow_cover); }
void fields(auto& io, store::StoredChunk& it)     { io(it.position, it.packed, it.damage); }
void fields(auto& io, store::RecipeRecord& it)    { io(it.text, it.seed, it.parameters); }
void fields(auto& io, PlayerRecord& it)           { io(it.feet.x, it.feet.y, it.feet.z, it.yaw, it.pitch, it.is_flying, it.hotbar, it.selected); }

void fields(auto& io, PlacedBlock& it)            { io(it.position, it.block); }
void fields(auto& io, edit::Pattern::Part& it)    { io(it.block, it.weight, it.keeps); }
void fields(auto& io, edit::Pattern& it)          { io(it.parts, it.gradient); }
void fields(auto& io, edit::Mask& it)             { io(it.level, it.only, it.except, it.formula); }
void fields(auto& io, edit::Paint& it)            { io(it.pattern, it.mask); }
void fields(auto& io, edit::BrushSettings& it)    { io(it.kind, it.radius, it.strength, it.height, it.paint, it.growth, it.shape); }
void fields(auto& io, edit::Fill& it)             { io(it.box, it.paint); }
void fields(auto& io, edit::SetBlocks& it)        { io(it.cells); }
void fields(auto& io, edit::Replace& it)          { io(it.box, it.from, it.to); }
void fields(auto& io, edit::Restore& it)          { io(it.box); }
void fields(auto& io, edit::Sphere& it)           { io(it.centre, it.radius, it.paint, it.is_hollow); }
void fields(auto& io, edit::Line& it)             { io(it.from, it.to, it.paint); }
void fields(auto& io, edit::Sculpt& it)           { io(it.box, it.paint, it.formula); }
void fields(auto& io, edit::Copy& it)             { io(it.box); }
void fields(auto& io, edit::Paste& it)            { io(it.at, it.quarter_turns, it.mirrored.x, it.mirrored.y, it.mirrored.z, it.skips_air); }
void fields(auto& io, edit::Import& it)           { io(it.box, it.block_names, it.chunks, it.placing, it.is_bulk_write, it.has_gaps); }
void fields(auto& io, edit::SetClipboard& it)     { io(it.model); }
void fields(auto& io, edit::Solid& it)            { io(it.kind, it.box, it.paint, it.towards, it.is_hollow); }
void fields(auto& io, edit::Roof& it)             { io(it.box, it.paint, it.ridge, it.overhang, it.gables); }
void fields(auto& io, edit::Path& it)             { io(it.points, it.width, it.paint, it.is_floating); }
void fields(auto& io, edit::Dabs& it)             { io(it.brush, it.points); }
void fields(auto& io, edit::Transform& it)        { io(it.kind, it.box, it.step.x, it.step.y, it.step.z, it.copies, it.quarter_turns, it.mirrored.x, it.mirrored.y, it.mirrored.z, it.skips_air); }
void fields(auto& io, edit::SetSeed& it)          { io(it.seed); }
void fields(auto& io, edit::SetParameter& it)     { io(it.name, it.value); }
void fields(auto& io, edit::Use& it)              { io(it.position); }
void fields(auto& io, edit::SetClock& it)         { io(it.hours, it.is_running, it.season, it.day, it.weather, it.levels); }

void fields(auto& io, Move& it)                   { io(it.pose); }
void fields(auto& io, Say& it)                    { io(it.text); }
void fields(auto& io, Build& it)                  { io(it.ticket, it.operation, it.is_dependent); }
void fields(auto& io, FetchColumn& it)            { io(it.from); }
void fields(auto& io, FetchSummaries& it)         { io(it.ticket, it.level, it.columns); }
void fields(auto& io, FetchClipboard& it)         { io(it.ticket); }
void fields(auto& io, Remember& it)               { io(it.record); }
void fields(auto& io, RunCommand& it)             { io(it.ticket, it.line); }
void fields(auto& io, Time& it)                   { io(it.clock); }
void fields(auto& io, Working& it)                { io(it.percent); }
void fields(auto& io, CommandInfo& it)            { io(it.name, it.arguments, it.help, it.role, it.may_build); }
void fields(auto& io, RecipeFiles& it)            { io(it.assets); }
void fields(auto& io, NamedPlace& it)             { io(it.name, it.feet.x, it.feet.y, it.feet.z, it.yaw, it.pitch, it.is_flying); }
void fields(auto& io, MarkedPlaces& it)           { io(it.all); }

void fields(auto& io, Goodbye& it)                { io(it.cause, it.reason); }
void fields(auto& io, Welcome& it)                { io(it.you, it.recipe, it.blocks, it.clock, it.commands); }
void fields(auto& io, Ready& it)                  { io(it.probe_hashes, it.record); }
void fields(auto& io, Changed& it)                { io(it.stacks); }
void fields(auto& io, Built& it)                  { io(it.cells); }
void fields(auto& io, Answer& it)                 { io(it.ticket, it.result.status, it.result.text); }
void fields(auto& io, ColumnPage& it)             { io(it.from, it.chunks, it.is_last); }
void fields(auto& io, Summaries& it)              { io(it.ticket, it.summaries); }
void fields(auto& io, ClipboardRecord& it)        { io(it.ticket, it.stored, it.fault); }
void fields(auto& io, Sightings& it)              { io(it.all, it.is_whole); }
void fields(auto& io, Chat& it)                   { io(it.speaker, it.text); }
void fields(auto& io, Present& it)                { io(it.person); }
void fields(auto& io, Gone& it)                   { io(it.id); }
void fields(auto& io, NewRecipe& it)              { io(it.author, it.is_yours, it.recipe); }
// clang-format on

/// A pose in 20 bytes: to 1/256 of a block, and 1/65,536 of a turn.
struct PackedPose {
    BlockPos block;
    std::array<std::uint8_t, 3> within{};
    std::uint16_t yaw = 0;
    std::int16_t pitch = 0;
    bool is_flying = false;
};

void fields(auto& io, PackedPose& it) {
    io(it.block, it.within[0], it.within[1], it.within[2], it.yaw, it.pitch, it.is_flying);
}

/// The version comes first and alone, since the rest may differ in another.
void fields(auto& io, Hello& it) {
    io(it.version);
    if (it.version == protocol_version) {
        io(it.purpose, it.name, it.password);
    }
}

// What a value that was read must satisfy.

template <typename Number>
[[nodiscard]] constexpr bool is_within(Number value, std::type_identity_t<Number> least,
                                       std::type_identity_t<Number> most) {
    return least <= value && value <= most;
}

[[nodiscard]] constexpr bool is_valid(const auto& /*any*/) {
    return true;
}

[[nodiscard]] constexpr bool is_valid(const BlockPos& it) {
    return in_world(it);
}

[[nodiscard]] constexpr bool is_valid(const ChunkPos& it) {
    return Box{{-(1 << 25), -(1 << 25), -(1 << 25)}, {1 << 25, 1 << 25, 1 << 25}}.contains({it.x, it.y, it.z});
}

// clang-format off
[[nodiscard]] constexpr bool is_valid(const Box& it)           { return it == Box::between(it.min, it.max); }
[[nodiscard]] constexpr bool is_valid(const Stack& it)         { return it.low.y <= it.high_y && it.high_y <= 1 << 25; }
[[nodiscard]] constexpr bool is_valid(const PlayerRole& it)    { return it <= PlayerRole::admin; }
[[nodiscard]] constexpr bool is_valid(const Purpose& it)       { return it <= Purpose::host; }
[[nodiscard]] constexpr bool is_valid(const Season& it)        { return static_cast<std::size_t>(it) < season_names.size(); }
[[nodiscard]] constexpr bool is_valid(const WeatherKind& it)   { return it <= WeatherKind::snow; }
[[nodiscard]] inline bool is_valid(const WeatherLevels& it)    { return is_in_range(it); }
[[nodiscard]] constexpr bool is_valid(const WorldClock& it)    { return it.moment.hours >= 0 && it.moment.hours <= 24 && it.moment.day >= 0; }
[[nodiscard]] constexpr bool is_valid(const edit::SetClock& it){ return is_valid(WorldClock{{.hours = it.hours.value_or(0), .day = it.day.value_or(0)}}); }
[[nodiscard]] inline bool is_valid(const edit::Sphere& it)     { return it.radius >= 0; }
[[nodiscard]] constexpr bool is_valid(const Face& it)          { return it <= Face::pos_z; }
[[nodiscard]] constexpr bool is_valid(const edit::Axis& it)    { return it <= edit::Axis::z; }
[[nodiscard]] inline bool is_valid(const edit::Solid& it)      { return it.kind <= edit::Solid::Kind::pyramid; }
[[nodiscard]] inline bool is_valid(const edit::Roof& it)       { return is_within(it.overhang, 0, edit::Roof::most_overhang); }
[[nodiscard]] inline bool is_valid(const edit::Dabs& it)       { return is_within(it.points.size(), 1, edit::most_points); }
[[nodiscard]] inline bool is_valid(const edit::Pattern& it)    { return is_within(it.parts.size(), 1, edit::Pattern::most_parts) && (it.parts.size() > 1 || !it.parts[0].keeps); }
[[nodiscard]] inline bool is_valid(const edit::Import& it)     { return it.block_names.size() <= 4096; }
[[nodiscard]] constexpr bool is_valid(const edit::Paste& it)   { return it.quarter_turns >= 0 && it.quarter_turns < 4; }
// clang-format on

[[nodiscard]] constexpr bool is_valid(const edit::Pattern::Part& it) {
    return is_within(it.weight, edit::Pattern::least_weight, edit::Pattern::most_weight);
}

[[nodiscard]] inline bool is_valid(const edit::Mask& it) {
    return it.level <= edit::Mask::Level::above_surface &&
           std::max(it.only.size(), it.except.size()) <= edit::Pattern::most_parts;
}

[[nodiscard]] inline bool is_valid(const edit::Path& it) {
    return is_within(it.points.size(), 1, edit::most_points) && is_within(it.width, 1, edit::Path::most_width);
}

[[nodiscard]] inline bool is_valid(const edit::BrushSettings& it) {
    using Brush = edit::BrushSettings;
    return it.kind <= Brush::Kind::free && it.growth <= Brush::Growth::clipboard &&
           is_within(it.radius, 0, it.most_radius()) && is_within(it.strength, 1, Brush::most_strength) &&
           in_world({0, it.height, 0});
}

[[nodiscard]] constexpr bool is_valid(const edit::Transform& it) {
    return it.kind <= edit::Transform::Kind::mirror && is_within(it.copies, 1, edit::Transform::most_copies) &&
           is_within(it.quarter_turns, 0, 3);
}

[[nodiscard]] constexpr bool is_valid(const CommandResult::Status& it) {
    return it <= CommandResult::Status::cancelled;
}

[[nodiscard]] inline bool is_valid(const PlayerRecord& it) {
    return edit::is_sound(it);
}

}  // namespace fieldstone::net
