#include "fieldstone/site.h"

#include <cmath>

#include "base/text.h"
#include "commands/parsing.h"
#include "edit/bulk_blocks.h"
#include "edit/history/step_listing.h"
#include "edit/local_channel.h"
#include "edit/places.h"
#include "edit/site/edit_predictor.h"
#include "store/save_folder.h"
#include "voxel/block_types.h"

namespace fieldstone {
namespace {

Site site_of(std::shared_ptr<store::Save> save, const SiteOptions& options, edit::SiteState::Access access) {
    auto authority =
        std::make_shared<edit::Authority>(std::move(save), edit::EditorOptions{options.simd, options.threads});
    auto channel = std::make_shared<edit::LocalChannel>(std::move(authority), options.player);
    Site site(std::make_shared<edit::SiteState>(std::move(channel), options, access));
    std::ignore = site.recipe();  // so that damage to it shows at once
    return site;
}

}  // namespace

Site Site::create(const std::filesystem::path& file, const Recipe& recipe, const SiteOptions& options) {
    std::ignore = Terrain(recipe, options.simd);
    store::create_save(file, recipe);
    return open(file, options);
}

Site Site::open(const std::filesystem::path& file, const SiteOptions& options) {
    return site_of(store::Save::open_to_write(file), options, edit::SiteState::Access::write);
}

Site Site::begin(const Recipe& recipe, const std::filesystem::path& folder, const SiteOptions& options) {
    Terrain terrain(recipe, options.simd);
    Site site = site_of(store::Save::begin(recipe, folder), options, edit::SiteState::Access::write);
    site.state_->start_from(recipe, std::move(terrain));
    return site;
}

Site Site::read(const std::filesystem::path& file, const SiteOptions& options) {
    return site_of(store::Save::open_to_read(file), options, edit::SiteState::Access::read);
}

Site::Site(std::shared_ptr<edit::SiteState> state) : state_(std::move(state)) {}
Site::Site(Site&& other) noexcept = default;

Site::~Site() {
    if (state_) {
        state_->drop_listeners();
    }
}

Site& Site::operator=(Site&& other) noexcept {
    Site taken(std::move(other));
    state_.swap(taken.state_);
    return *this;
}

Recipe Site::recipe() const {
    state_->catch_up();
    return state_->recipe();
}

Terrain Site::terrain() const {
    state_->catch_up();
    return state_->terrain();
}

Region Site::region(const Box& box) const {
    state_->catch_up(0);
    return region(box, state_->terrain());
}

Region Site::region(const Box& box, const Terrain& terrain) const {
    return {terrain, box, state_->channel().edits()};
}

bool Site::has_edits() const {
    return (state_->predictor() != nullptr && state_->predictor()->has_predictions()) ||
           state_->channel().edits()->has_edits(chunk_of(world_box.min), chunk_of(world_box.max));
}

const std::string& Site::player() const {
    return state_->options().player;
}

PlayerRole Site::role() const {
    return state_->channel().role();
}

std::string Site::run(std::string_view command, Progress* progress) {
    const CommandCaller caller{.player = player(), .role = role(), .site = this, .progress = progress};
    return state_->await_result(
        [&](ResultListener listener) { state_->commands().run(command, caller, std::move(listener)); }, progress);
}

void Site::fill(const Box& box, Block block) {
    const edit::Fill fill{Box::between(box.min, box.max), block};
    require_proper(fill.box);
    require_known(block);
    state_->run(fill);
}

void Site::write_blocks(const Box& box, std::span<const Block> blocks, Progress* progress) {
    state_->require_writable();
    state_->run(edit::import_of(box, blocks, state_->options().threads), progress);
}

void Site::set_recipe(const Recipe& recipe) {
    state_->run(edit::SetRecipe{recipe});
}

void Site::flush() {
    state_->flush();
}

void Site::submit(std::string_view command, ResultListener on_result, const Surroundings& surroundings) {
    state_->commands().run(command, {player(), role(), this, surroundings}, state_->at_update(std::move(on_result)));
}

void Site::submit_dependent(std::string_view command, ResultListener on_result) {
    if (!only_builds(command)) {
        throw Error(in_quotes(commands::name_in(command)) + " cannot be sent ahead; wait, and then run it");
    }
    state_->make_dependent([&] { submit(command, std::move(on_result)); });
}

void Site::submit_recipe(const Recipe& recipe) {
    state_->submit_shown_recipe(recipe);
}

void Site::set_block(BlockPos position, Block block) {
    constexpr std::size_t most_under_way = 256;
    require_in_world(position);
    require_known(block);
    state_->submit(edit::SetBlocks{{{position, block}}});
    state_->catch_up(most_under_way);
}

void Site::list_steps(std::function<void(std::vector<HistoryStep>)> on_steps) {
    state_->submit(edit::ListSteps(), state_->at_update([on_steps = std::move(on_steps)](const CommandResult& result) {
        on_steps(edit::steps_in(result.has_failed() ? "" : result.text));
    }));
}

std::uint64_t Site::event_count() const {
    return state_->event_count();
}

bool Site::is_idle() const {
    return state_->is_idle();
}

std::optional<double> Site::progress() const {
    return state_->channel().progress();
}

void Site::cancel() {
    state_->channel().cancel();
}

bool Site::finish(double patience_seconds) {
    return state_->finish(patience_seconds);
}

WorldClock Site::clock() const {
    state_->catch_up();
    return state_->clock.now();
}

void Site::set_clock(const WorldClock& clock) {
    const bool is_time = clock.moment.hours >= 0 && clock.moment.hours <= 24;
    if (!is_time || clock.moment.season > Season::winter) {
        throw Error("a clock needs hours from 0 to 24, and one of the four seasons");
    }
    if (clock.moment.day < 0 || clock.weather > WeatherKind::snow || !is_in_range(clock.moment.weather)) {
        throw Error("a clock needs a day from 0 up, one of the five kinds of weather, and levels from 0 to 1");
    }
    state_->clock.set(clock);
}

void Site::pass_time(double seconds) {
    state_->clock.pass_time(std::isfinite(seconds) ? std::max(seconds, 0.0) : 0);
}

std::optional<PlayerRecord> Site::remembered_player() const {
    return state_->channel().remembered_player();
}

void Site::remember_player(const PlayerRecord& record) {
    state_->require_writable();
    if (!edit::is_sound(record)) {
        throw Error("a player's record needs feet in the world, a pitch from -90 to 90, and at most 64 blocks in hand");
    }
    std::ranges::for_each(record.hotbar, require_known);
    state_->channel().remember_player(record);
}

std::vector<NamedPlace> Site::remembered_places() const {
    return state_->channel().remembered_places();
}

void Site::remember_places(const std::vector<NamedPlace>& places) {
    state_->require_writable();
    edit::require_sound(places);
    state_->channel().remember_places(places);
}

CommandTable& Site::commands() {
    return state_->commands();
}

void Site::on_edit(EditListener listener) {
    state_->catch_up();
    state_->edit_feed.listen(std::move(listener));
}

void Site::on_recipe(std::function<void(const Recipe&)> listener) {
    state_->on_recipe = std::move(listener);
}

void Site::on_notice(ResultListener listener) {
    state_->on_notice = std::move(listener);
}

void Site::update(double most_seconds) {
    const std::shared_ptr<edit::SiteState> state = state_;  // a listener may destroy the site
    state->await_anything(most_seconds);
    state->tell_listeners();
}

SaveStatus Site::status() const {
    const std::shared_ptr<store::Save> own = save();
    const store::SaveStatus status = own ? own->status() : store::SaveStatus();
    return {status.file, status.fault};
}

void Site::rescue_to(const std::filesystem::path& file) const {
    const std::shared_ptr<store::Save> own = save();
    own ? own->rescue_to(file) : throw Error("this world is saved on its server, so it has no save here to copy");
}

std::shared_ptr<store::Save> Site::save() const {
    const std::shared_ptr<edit::Authority> authority = state_->channel().authority();
    return authority ? authority->save() : nullptr;
}

}  // namespace fieldstone
