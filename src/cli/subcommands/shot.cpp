#include <chrono>
#include <functional>
#include <thread>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/files/files.h"
#include "base/logging.h"
#include "base/process.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/frame_report.h"
#include "cli/photo_series.h"
#include "cli/picture_files.h"
#include "cli/subcommands.h"
#include "cli/values.h"
#include "cli/view_arguments.h"
#include "cli/world_arguments.h"
#include "fieldstone/scheduler.h"
#include "game/game.h"
#include "render/quality.h"
#include "render/world_renderer.h"
#include "sandbox/view_distance.h"
#include "terrain/compiled_recipe.h"
#include "view/relief_mode.h"
#include "world/world_streamer.h"

namespace fieldstone::cli {
namespace {

using DrawFrame = std::function<FrameStats()>;

/// `stats` become those of the last frame.
double median_frame_ms(const DrawFrame& draw, int frames, FrameStats& stats) {
    std::vector<double> times;
    for (int i = 0; i < frames; ++i) {
        const double start = seconds_since_start();
        stats = draw();
        finish_drawing();
        times.push_back(1000 * (seconds_since_start() - start));
    }
    return quantile(times, 0.5);
}

std::string png_path(std::string_view option, const std::string& path) {
    const std::string extension = lower_case(std::filesystem::path(path).extension().string());
    if (!extension.empty() && extension != ".png") {
        throw UsageError(
            fmt::format("pictures are written as PNG, so {} must end in .png, not {}", option, in_quotes(extension)));
    }
    return path;
}

/// Keeps one processor free of workers until it is released or destroyed, as the game does. Loading the driver and
/// compiling shaders cannot be shared out, so they should not wait for their turn.
class ReservedProcessor {
public:
    /// `threads` is the option `--threads`, which is left as it is unless it is 0.
    explicit ReservedProcessor(int threads) : threads_(threads) {
        set_worker_count(threads > 0 ? threads : game::default_threads());
    }
    ~ReservedProcessor() { release(); }

    ReservedProcessor(const ReservedProcessor&) = delete;
    ReservedProcessor& operator=(const ReservedProcessor&) = delete;

    void release() const { set_worker_count(threads_); }

private:
    int threads_;
};

class Shot final : public Subcommand {
public:
    [[nodiscard]] Help help() const override {
        return {"shot",
                "Renders a picture, with no window or display",
                {"shot -o overworld.png", "shot overworld --at=-40,120,60 --look 45,-20 --size 1920x1080 -o above.png",
                 "shot overworld --view 256 --frames 50 --json -o timed.png", "shot island --relief -o relief.png",
                 "shot --time dusk --samples 32 --blur 1.5 -o still.png", "shot --panorama -o around.png",
                 "shot --path flight.path --seconds 10 -o film/flight.png"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options();
        list.push_back(world_.true_size_option());
        view_.add_options(list);
        list.push_back(world_.name_option());
        list.push_back({"-o,--output", "FILE", "The PNG file to write",
                        [this](auto option, auto& text) { output_ = png_path(option, text); }, Option::Use::required});
        list.push_back({"--frames", "N", "How many frames to time; 1 if not given", [this](auto option, auto& text) {
                            frames_ = static_cast<int>(parse_integer(option, text, 1, 100'000));
                        }});
        list.push_back(flag("--passes", "Prints the time of each pass too", times_passes_));
        list.push_back(flag("--json", "Prints the timings and counts", as_json_));
        list.push_back(files_.no_link_option());
        photo_.add_options(list);
        return list;
    }

    void run() override {
        photo_.require_consistent();
        if (!view_.eye) {
            world_.fit_formula();
        }
        const OpenWorld world = world_.open_to_read();
        const Terrain terrain = world_.compile(world.recipe);
        const WorldClock clock = view_.clock(world.site ? world.site->clock() : WorldClock(), terrain.sky().climate);
        const PhotoSeries series(photo_, output_, clock.moment);
        prepare_files(series, terrain.compiled()->source_files);
        if (const std::string remark = world.remark_on(terrain); !remark.empty()) {
            log_line(LogLevel::info, remark);
        }
        const Player player =
            view_.starting_player(terrain, world.site ? world.site->remembered_player() : std::nullopt);
        const std::shared_ptr<const EditSource> edits = world.region(terrain).edits;
        files_.set_world({.recipe = world.recipe, .edits = edits, .is_weather_chosen = clock.weather.has_value()},
                         photo_.still);
        photo_.default_to(world.lens.value_or(link::Lens()));
        if (view_.relief) {
            shoot_relief(terrain, player, clock.moment);
        } else {
            shoot_blocks(terrain, edits, player, clock.moment, series);
        }
    }

private:
    /// Refuses files that would destroy an input, and makes the folder of a film.
    void prepare_files(const PhotoSeries& series, std::vector<std::string> inputs) const {
        if (series.is_film()) {
            inputs.push_back(photo_.path_file);
            make_folder(std::filesystem::absolute(output_).parent_path());
        }
        for (int index = 0; index < series.count(); ++index) {
            require_safe_to_write(series.file(index), inputs);
        }
    }

    void shoot_blocks(const Terrain& terrain, const std::shared_ptr<const EditSource>& edits, const Player& player,
                      const Moment& moment, const PhotoSeries& series) {
        const Frame frame =
            series.frame(0, photo_.applied_to({.camera = {view_.eye.value_or(player.eye()), player.look},
                                               .size = view_.size,
                                               .moment = moment,
                                               .times_passes = times_passes_}));
        World world(terrain, {.view = view_.view.value_or(terrain.sky().limit_view(view::default_view)),
                              .threads = world_.threads(),
                              .full_view = sandbox::least_full_view});
        world.streamer().set_edit_source(edits);
        world.world_streamer().request_detail(
            render::Effects::of(view_.renderer.quality.value_or(Quality::fast))
                .detail_request(frame.camera, frame.size.y, view_.renderer.memory_budget));
        const ReservedProcessor reserved(world_.threads());
        world.update(frame.camera.eye);  // the workers start while the driver loads

        const Offscreen offscreen(series.has_stills() ? glm::ivec2(1) : frame.size, view_.gpu);
        Renderer renderer(world, view_.renderer);
        if (series.has_stills() || series.is_film()) {
            reserved.release();
            shoot_series(series, renderer, frame);
        } else {
            draw_first_terrain(renderer, frame);
            reserved.release();
            if (first_terrain_seconds_) {
                renderer.world_renderer().load_rehearsing(frame);
            } else {
                renderer.load_all(frame);
            }
            shoot([&] { return renderer.draw(frame); }, frame, renderer.description());
        }
        warn_of_cuts(world);
        for (const std::string& damage : world.streamer().take_damage()) {
            log(LogLevel::warning, "{}", damage);
        }
    }

    /// Draws the coarse view that a window starts with. The driver then compiles its shaders while the workers go on.
    /// At the other qualities, a software renderer's frame would cost more than that saves.
    void draw_first_terrain(Renderer& renderer, const Frame& frame) {
        renderer.world_renderer().allow_sketch();
        if (renderer.quality() == Quality::fast && renderer.world_renderer().load_horizon(frame) &&
            renderer.draw(frame).quads_drawn > 0) {
            finish_drawing();
            first_terrain_seconds_ = seconds_since_start();
        }
    }

    /// A still has the effects of `balanced` at least, and by default gets that quality's memory too.
    void shoot_series(const PhotoSeries& series, Renderer& renderer, const Frame& frame) {
        if (series.has_stills()) {
            renderer.set_quality(view_.renderer.quality.value_or(Quality::balanced));
        }
        series.render(renderer, frame,
                      [this](const Image& image, const Frame& shown, const std::filesystem::path& file) {
                          files_.write(image, shown, file);
                      });
        for (int index = 0; index < series.count(); ++index) {
            fmt::print("{}\n", series.file(index).string());
        }
    }

    void shoot_relief(const Terrain& terrain, const Player& player, const Moment& moment) {
        const Offscreen offscreen(view_.size, view_.gpu);
        view::ReliefMode relief(terrain, player.body.feet, world_.threads(), {view_.eye, view_.look, view_.view});
        for (relief.update({}, 0); !relief.is_complete(); relief.update({}, 0)) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
        if (!relief.has_surface()) {
            throw Error(relief.fault());
        }
        shoot([&] { return relief.draw(view_.size, player, moment); },
              {.camera = {player.eye(), player.look}, .size = view_.size, .moment = moment},
              view::ReliefMode::description());
    }

    /// Times a view that is at its final detail, saves it and reports.
    void shoot(const DrawFrame& draw, const Frame& frame, const std::string& renderer) {
        FrameStats stats = draw();
        finish_drawing();
        const double ready_seconds = seconds_since_start();
        const double frame_ms = median_frame_ms(draw, frames_, stats);
        const std::size_t resident = resident_bytes();
        files_.write(read_pixels(frame.size), frame, output_);

        const std::vector<PassTime> passes = times_passes_ ? draw().passes : std::vector<PassTime>();
        if (!as_json_) {
            fmt::print("{}\n", output_);
            return print_passes(passes);
        }
        nlohmann::ordered_json report{{"first_terrain_seconds", first_terrain_seconds_.value_or(ready_seconds)},
                                      {"ready_seconds", ready_seconds},
                                      {"frame_ms", frame_ms},
                                      {"quads_drawn", stats.quads_drawn},
                                      {"shadow_quads", stats.shadow_quads},
                                      {"draw_calls", stats.draw_calls},
                                      {"indirect_draws", stats.indirect_draws},
                                      {"blocking_reads", stats.blocking_reads},
                                      {"resident_mib", resident >> 20},
                                      {"renderer", renderer}};
        add_passes(passes, report);
        fmt::print("{}\n", report.dump());
    }

    WorldArguments world_;
    ViewArguments view_;
    PhotoArguments photo_;
    PictureFiles files_;
    std::string output_;
    std::optional<double> first_terrain_seconds_;
    int frames_ = 1;
    bool as_json_ = false;
    bool times_passes_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> make_shot_command() {
    return std::make_unique<Shot>();
}

}  // namespace fieldstone::cli
