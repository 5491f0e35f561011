#include <algorithm>
#include <numbers>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/process.h"
#include "base/system.h"
#include "cli/frame_report.h"
#include "cli/subcommands.h"
#include "cli/values.h"
#include "cli/view_arguments.h"
#include "game/game.h"
#include "render/gl/gl.h"
#include "sandbox/view_distance.h"

namespace fieldstone::cli {
namespace {

/// East over `overworld` at 30 blocks a second, looking from side to side.
Camera camera_after(double seconds) {
    return {{30 * seconds, 110, 0}, {90 + 40 * std::sin(seconds * std::numbers::pi / 5), -8}};
}

struct Flight {
    std::vector<double> frame_ms;
    std::vector<PassTime> pass_sums;
    int pass_samples = 0;
    std::size_t resident_bytes = 0;  ///< the most
    std::size_t mesh_bytes = 0;      ///< the most

    void add_passes(std::span<const PassTime> passes) {
        pass_samples += passes.empty() ? 0 : 1;
        for (const PassTime& pass : passes) {
            const auto same = std::ranges::find(pass_sums, pass.name, &PassTime::name);
            (same == pass_sums.end() ? pass_sums.emplace_back(PassTime{pass.name}) : *same).milliseconds +=
                pass.milliseconds;
        }
    }

    [[nodiscard]] std::vector<PassTime> mean_passes() const {
        std::vector<PassTime> means = pass_sums;
        for (PassTime& pass : means) {
            pass.milliseconds /= pass_samples;
        }
        return means;
    }
};

/// As in a window, the processor prepares a frame while the device draws the one before. Timing the passes slows a
/// frame and may speed the next, so only some frames do it, and those two are left out of the frame times.
Flight fly(World& world, Renderer& renderer, glm::ivec2 size, double seconds) {
    constexpr int frames_per_sample = 7;
    Flight flight;
    render::Fence drawn = render::make_fence();
    const double start = seconds_since_start();
    for (int number = 0; seconds_since_start() < start + seconds || flight.pass_samples == 0 || flight.frame_ms.empty();
         ++number) {
        const double before = seconds_since_start();
        const Frame frame{
            .camera = camera_after(before - start), .size = size, .times_passes = number % frames_per_sample == 0};
        world.update(frame.camera.eye);
        const FrameStats stats = renderer.draw(frame);
        const render::Fence earlier = std::exchange(drawn, render::make_fence());
        glFlush();
        render::wait_for(earlier);

        flight.mesh_bytes = std::max(flight.mesh_bytes, stats.mesh_bytes);
        if (frame.times_passes) {
            flight.add_passes(stats.passes);
            flight.resident_bytes = std::max(flight.resident_bytes, resident_bytes());
        } else if (number % frames_per_sample > 1) {
            flight.frame_ms.push_back(1000 * (seconds_since_start() - before));
        }
    }
    return flight;
}

void print_text(const nlohmann::ordered_json& report, std::span<const PassTime> passes) {
    const auto text = [&](const char* key) { return report[key].get<std::string>(); };
    const auto number = [&](const char* key) { return report[key].get<double>(); };
    fmt::print("device  {}\ndriver  {}\n", text("device"), text("driver"));
    fmt::print("path    {}, {} culling\n", text("path"), text("culling"));
    fmt::print("view    {} blocks at {}, {}\n", number("view"), text("size"), text("quality"));
    fmt::print("frames  median {:.2f} ms, 99th percentile {:.2f} ms, of {}\n", number("median_ms"), number("p99_ms"),
               number("frames"));
    fmt::print("memory  {} MiB resident, {} MiB of meshes\n", number("resident_mib"), number("mesh_mib"));
    print_passes(passes);
}

class Bench final : public Subcommand {
public:
    [[nodiscard]] Help help() const override {
        return {"bench",
                "Flies a fixed path with no window, and reports the device and its frame times",
                {"bench", "bench --quality high --size 1920x1080 --json", "bench --gl 3.3 --seconds 5"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list;
        view_.add_display_options(list);
        list.push_back({"--seconds", "N", "How long to fly; 20 if not given",
                        [this](auto option, auto& text) { seconds_ = parse_real(option, text, 0.1, 3600); }});
        list.push_back(flag("--json", "Prints the report as JSON", as_json_));
        return list;
    }

    void run() override {
        const Offscreen offscreen(view_.size, view_.gpu);
        World world(Terrain(Recipe::built_in("overworld")), {.view = view_.view.value_or(view::default_view),
                                                             .threads = game::default_threads(),
                                                             .full_view = sandbox::least_full_view});
        Renderer renderer(world, view_.renderer);
        const Frame first{.camera = camera_after(0), .size = view_.size};
        renderer.load_all(first);
        renderer.draw(first);
        finish_drawing();

        const Flight flight = fly(world, renderer, view_.size, seconds_);
        warn_of_cuts(world);
        const std::vector<PassTime> passes = flight.mean_passes();
        const DrawingPath path = renderer.path();
        nlohmann::ordered_json report{{"device", path.device},
                                      {"driver", path.driver},
                                      {"path", path.name},
                                      {"culling", culling_names.at(static_cast<std::size_t>(path.culling))},
                                      {"quality", quality_names.at(static_cast<std::size_t>(renderer.quality()))},
                                      {"size", fmt::format("{}x{}", view_.size.x, view_.size.y)},
                                      {"view", world.stats().view},
                                      {"frames", flight.frame_ms.size()},
                                      {"median_ms", quantile(flight.frame_ms, 0.5)},
                                      {"p99_ms", quantile(flight.frame_ms, 0.99)},
                                      {"resident_mib", flight.resident_bytes >> 20},
                                      {"mesh_mib", flight.mesh_bytes >> 20}};
        add_passes(passes, report);
        as_json_ ? fmt::print("{}\n", report.dump()) : print_text(report, passes);
    }

private:
    ViewArguments view_;
    double seconds_ = 20;
    bool as_json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> make_bench_command() {
    return std::make_unique<Bench>();
}

}  // namespace fieldstone::cli
