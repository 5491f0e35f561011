#include "sandbox/sandbox.h"

#include <utility>

#include "base/logging.h"
#include "base/system.h"
#include "base/text.h"
#include "base/weather_changes.h"
#include "fieldstone/error.h"
#include "sandbox/block_search.h"
#include "sandbox/building/player_commands.h"
#include "sandbox/labels.h"
#include "store/origins.h"
#include "store/save_folder.h"

namespace fieldstone::sandbox {
namespace {

constexpr double seconds_between_looks_at_file = 0.1;
constexpr double seconds_to_answer = 6;
constexpr double seconds_for_note = 10;

// A change cancels the work on the one before. While a slider is dragged, each gets this long to reach the screen.
constexpr int least_frames_for_change = 3;
constexpr double least_seconds_for_change = 0.12;

std::shared_ptr<Site> site_for(const Launch& launch, int threads) {
    if (launch.site) {
        return launch.site;
    }
    SiteOptions options = default_site_options();
    options.threads = threads;
    options.simd = launch.simd;
    return std::make_shared<Site>(Site::begin(launch.recipe, store::user_saves_folder(), options));
}

}  // namespace

Sandbox::Sandbox(const Launch& launch, const WorldOptions& options)
    : first_recipe_(launch.recipe),
      origin_file_(launch.file),
      first_lens_(launch.lens),
      site_(site_for(launch, options.threads)),
      world_(*site_, launch.terrain, options),
      gameplay_(world_, launch.player),
      recipe_(launch.recipe, launch.simd),
      file_(recipe_, launch.file),
      multiplayer_(launch.client, transcript_),
      builder_(*site_, world_, gameplay_, recipe_, file_, multiplayer_, transcript_),
      autosave_(*site_, gameplay_) {
    add_player_commands(site_->commands(), places_, gameplay_);
    share_counter_.measure(launch.terrain);
    if (!launch.note.empty()) {
        notify(capitalised(launch.note), seconds_for_note);
    }
    if (launch.clock && may("change the time, the season and the weather")) {
        site_->set_clock(*launch.clock);
    }
}

Sandbox::~Sandbox() {
    try {
        site_->finish(Builder::patience_seconds);
        if (!is_text_kept()) {
            file_.keep_unsaved_text();
        }
    } catch (const std::exception& error) {
        log_line(LogLevel::error, error.what());
        log_line(LogLevel::error, "this recipe was edited and could not be kept:\n" + recipe_.text());
    }
}

bool Sandbox::is_text_kept() const {
    const SaveStatus status = site_->status();
    const bool is_saved = multiplayer_.is_guest() || (status.file && status.fault.empty());
    return !is_admin() || (is_saved && site_->recipe().text() == recipe_.text());
}

bool Sandbox::update_recipe(const Actions& actions, double seconds, bool is_shown) {
    now_ += seconds;
    for (const Action& action : actions.events) {
        obey_recipe_key(action);
    }
    follow_file();
    solid_share_ = share_counter_.poll();

    if (const std::optional<TerrainChange> change = recipe_.take_change()) {
        adopt(*change);
        return true;
    }
    ++frames_since_change_;
    if (is_shown ||
        (frames_since_change_ >= least_frames_for_change && now_ - changed_at_ >= least_seconds_for_change)) {
        recipe_.start_compiling(world_, gameplay_.player().body);
    }
    return false;
}

/// Under buildings, a key changes the land only if Enter follows it. Keys for parameters come in runs, and one question
/// serves a run.
void Sandbox::obey_recipe_key(const Action& action) {
    if (action.kind == Action::Kind::press_key && action.key.ends_with("Enter") && !toolbox_.is_busy() && asked_ &&
        now_ < asked_until_) {
        notice_until_ = asked_until_ = now_;
        return change_land(*asked_);
    }
    const bool is_seed = action.kind == Action::Kind::new_seed;
    if ((!is_seed && parameters_on(action).empty()) || !may(is_seed ? "change the seed" : "change the parameters")) {
        return;
    }
    if ((is_seed || now_ > stepping_until_) && site_->has_edits()) {
        asked_ = {is_seed ? action.kind : Action::Kind::press_key, 0, action.key};
        asked_until_ = now_ + seconds_to_answer;
        const char* const change = is_seed ? "A new seed" : "That key";
        return notify(fmt::format("{} changes the land under what is built. Enter does it.", change),
                      seconds_to_answer);
    }
    change_land(action);
}

std::vector<Parameter> Sandbox::parameters_on(const Action& action) const {
    const bool is_repeat = action.kind == Action::Kind::repeat_key;
    std::vector<Parameter> found;
    if (is_repeat || action.kind == Action::Kind::press_key) {
        const std::string name = lower_case(action.key);
        std::ranges::copy_if(recipe_.recipe().parameters(), std::back_inserter(found), [&](const Parameter& it) {
            return std::ranges::count(it.keys, name, lower_case) > 0 &&
                   (!is_repeat || it.type == Parameter::Type::number);
        });
    }
    return found;
}

void Sandbox::change_land(const Action& action) {
    if (action.kind != Action::Kind::repeat_key) {
        builder_.end_gesture();
    }
    if (action.kind == Action::Kind::new_seed) {
        return recipe_.set_seed(random_seed(recipe_.recipe().seed()));
    }
    for (const Parameter& parameter : parameters_on(action)) {
        const bool wraps = parameter.keys.size() == 1;
        const bool is_first_key = lower_case(parameter.keys[0]) == lower_case(action.key);
        recipe_.step(parameter, wraps || !is_first_key ? 1 : -1, wraps);
    }
    stepping_until_ = site_->has_edits() ? now_ + seconds_to_answer : 0;
}

void Sandbox::follow_file() {
    if (now_ < next_look_at_file_) {
        return;
    }
    next_look_at_file_ = now_ + seconds_between_looks_at_file;
    try {
        if (const std::optional<RecipeFile::Reload> reload = file_.reload_if_changed()) {
            const std::optional<std::filesystem::path>& kept = reload->kept_in;
            notify(kept ? "Reloaded. What you typed in the Studio is kept in " + printable(kept->string()) : "Reloaded",
                   kept ? 10 : 2);
        } else if (file_.reload_changed_assets()) {
            notify("Reloaded", 2);
        }
    } catch (const Error& error) {
        notify(error.what(), 8);
    }
}

void Sandbox::adopt(const TerrainChange& change) {
    world_.set_terrain(change.terrain);
    share_counter_.measure(change.terrain);
    changed_at_ = now_;
    frames_since_change_ = 0;
    if (change.free_position) {
        gameplay_.teleport(*change.free_position);
    } else if (change.buries_player) {
        gameplay_.hover();
        notify("There is no open space near here", 4);
    }
    if (change.emptiness) {
        notify(capitalised(*change.emptiness), 4);
    }
}

void Sandbox::set_moment(const Moment& moment) {
    WorldClock clock = site_->clock();
    clock.moment = moment;
    site_->set_clock(clock);
}

void Sandbox::pass_time(const Actions& actions, double seconds) {
    for (const Action& action : actions.events) {
        if (action.kind == Action::Kind::next_season && may("change the season")) {
            Moment next = moment();
            next.season = static_cast<Season>((static_cast<std::size_t>(next.season) + 1) % season_names.size());
            set_moment(next);
            notify(capitalised(name_of(next.season)), 1.5);
        }
    }
    site_->pass_time(seconds);
    multiplayer_.update(gameplay_.player(), seconds);
    multiplayer_.avatars().relight(world_, gameplay_.eye());
}

void Sandbox::play(const Actions& actions, double seconds) {
    if (const std::optional<Spawn> spawn = finding_spawn_.take()) {
        gameplay_.restart(player_at(*spawn));
    }
    const Block held = gameplay_.hotbar().held();
    const bool was_flying = gameplay_.player().is_flying;
    Actions own = actions;
    builder_.placer().steer(own);
    gameplay_.advance(toolbox_.for_gameplay(std::move(own)), seconds);
    if (gameplay_.hotbar().held() != held) {
        notify(short_name(gameplay_.hotbar().held()), 1.5);
    }
    if (gameplay_.player().is_flying != was_flying) {
        notify(was_flying ? "Walking" : "Flying", 1.5);
    }
    notify_of_settings(actions);
    if (const std::optional<glm::dvec3> start = fall_rescue_.update(world_, gameplay_.player())) {
        gameplay_.teleport(*start);
        gameplay_.hover();
        notify("There is nothing below, so you are back, and flying", 4);
    }
    world_.update(gameplay_.eye());
}

void Sandbox::notify_of_settings(const Actions& actions) {
    for (const Action& action : actions.events) {
        if (action.kind == Action::Kind::change_flight_speed) {
            notify(fmt::format("Flight speed {}x", gameplay_.flight_speed()), 1.5);
        } else if (action.kind == Action::Kind::cycle_symmetry) {
            notify("Symmetry " + gameplay_.symmetry().text(), 2.5);
        }
    }
}

std::vector<PlacedBlock> Sandbox::ghosts() {
    const bool is_mirrored = gameplay_.symmetry().axes() != HandSymmetry::Axes::off;
    const bool is_wanted = (gameplay_.hotbar().held().is_shaped() || is_mirrored) && !builder_.placer().box();
    return is_wanted ? gameplay_.would_place() : std::vector<PlacedBlock>();
}

std::vector<Ghost> Sandbox::ghost_meshes() {
    std::vector<Ghost> meshes = toolbox_.ghosts();
    std::ranges::copy(gameplay_.symmetry().planes(), std::back_inserter(meshes));
    if (std::optional<Ghost> model = builder_.placer().ghost()) {
        meshes.push_back(std::move(*model));
    }
    return meshes;
}

void Sandbox::build(const Actions& actions, double seconds) {
    builder_.update(toolbox_.without_own_undo(actions), seconds);
    toolbox_.update(actions, seconds);
    steps_.update(seconds);
    photo_.follow_writer();
    if (const std::optional<std::filesystem::path> file = autosave_.update(seconds)) {
        if (!is_in_browser) {  // there the file is only in memory, and the page says when it has stored it
            notify("This world now saves itself in " + printable(file->string()), 8);
        }
        store::remember_origin(*site_->save(), first_recipe_, origin_file_);
    }
    if (const auto file = file_.path(); file && std::exchange(origin_file_, file) != file && autosave_.status().file) {
        store::remember_origin(*site_->save(), first_recipe_, file);
    }
}

void Sandbox::flush() {
    builder_.finish();
    autosave_.flush();
    build({}, 0);  // names the file, if it is new
}

void Sandbox::flush_or_rescue() {
    try {
        return flush();
    } catch (const Error& error) {
        log_line(LogLevel::error, error.what());
    }
    if (const std::shared_ptr<store::Save> save = site_->save()) {
        save->rescue();
    }
}

link::Sight Sandbox::sight(double field_of_view) const {
    return {recipe_.compiled(), site_->region({}, world_.terrain()).edits, record_of(gameplay_.player()),
            moment(),           {.field_of_view = field_of_view},          site_->clock().weather.has_value()};
}

link::MadeLink Sandbox::make_link() {
    builder_.finish();
    link::Sight settled = sight();
    settled.moment = with_weather_settled(site_->clock(), world_.terrain().sky().climate).moment;
    return link::make_link(settled);
}

void Sandbox::open_to_friends(const std::optional<net::Address>& listen) {
    multiplayer_.open(*site_, listen);
}

bool Sandbox::may(std::string_view deed) {
    if (!is_admin()) {
        notify(fmt::format("Only an admin can {}", deed), 3);
    }
    return is_admin();
}

void Sandbox::return_to_start() {
    if (!finding_spawn_.is_busy()) {
        finding_spawn_.start([terrain = world_.terrain()](const std::stop_token&) { return terrain.spawn(); });
    }
}

void Sandbox::notify(std::string text, double seconds) {
    constexpr double worth_keeping_seconds = 3;
    log_line(seconds > worth_keeping_seconds ? LogLevel::info : LogLevel::debug, text);
    notice_ = std::move(text);
    notice_until_ = now_ + seconds;
}

}  // namespace fieldstone::sandbox
