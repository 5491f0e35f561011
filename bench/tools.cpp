// Times the building tools in the overworld's forest, with meshes handed to a consumer that draws nothing.
// Targets: a dab of radius 32 is meshed within 50 ms, and dragging costs the main thread under 4 ms a frame.

#include <algorithm>
#include <cstdio>
#include <exception>
#include <thread>

#include <fmt/format.h>

#include "base/process.h"
#include "base/system.h"
#include "fieldstone/renderer.h"
#include "sandbox/sandbox.h"
#include "support/temporary_folder.h"

namespace fieldstone::sandbox {
namespace {

class ToolBench {
public:
    ToolBench() {
        sandbox_.gameplay().teleport({-700, 90, -700});
        sandbox_.gameplay().hover();
        sandbox_.toolbox().set_open(true);
        renderer_.load_all(sandbox_.gameplay().eye());
    }

    /// From the press until every chunk that the dab changes has its new mesh.
    void time_dabs(std::string_view tool) {
        choose(tool);
        std::vector<double> times;
        for (int dab = 0; dab < 21; ++dab) {
            pointer_ = Look{17.0 * dab, -50}.direction();
            const double start = seconds_since_start();
            frame(Action::Kind::press_tool);
            settle();
            times.push_back(1000 * (seconds_since_start() - start));
            sandbox_.toolbox().cancel();
            pointer_.reset();
            settle();
        }
        report(fmt::format("a dab of {}", tool), times);
    }

    /// A circle in three seconds, at 60 frames a second.
    void time_drag(std::string_view tool) {
        choose(tool);
        std::vector<double> times;
        for (int step = 0; step < 180; ++step) {
            pointer_ = Look{2.0 * step, -50}.direction();
            times.push_back(frame(step == 0 ? std::optional(Action::Kind::press_tool) : std::nullopt));
            std::this_thread::sleep_for(std::chrono::milliseconds(16));
        }
        sandbox_.toolbox().cancel();
        pointer_.reset();
        settle();
        report(fmt::format("the main thread in a frame of dragging {}", tool), times);
    }

    void time_paste() {
        sandbox_.site().run("fill 0,500,0:99,599,99 70%marble,30%slate");
        sandbox_.site().run("copy 0,500,0:99,599,99");
        const double start = seconds_since_start();
        for (frame(Action::Kind::paste); !sandbox_.builder().placer().box(); frame()) {
        }
        fmt::print("the ghost of a million blocks is ready after {:.0f} ms\n", 1000 * (seconds_since_start() - start));
        settle();
        const std::uint64_t jobs = sandbox_.world().stats().jobs_ever;
        std::vector<double> times;
        for (int step = 0; step < 180; ++step) {
            pointer_ = Look{2.0 * step, -50}.direction();
            times.push_back(frame());
        }
        report("the main thread in a frame of moving it", times);
        fmt::print("chunks made or meshed meanwhile: {}\n", sandbox_.world().stats().jobs_ever - jobs);
    }

private:
    static Launch launch_in(const std::filesystem::path& folder) {
        const Recipe recipe = Recipe::built_in("overworld");
        Launch launch{recipe, Terrain(recipe)};
        launch.site = std::make_shared<Site>(Site::begin(recipe, folder));
        return launch;
    }

    static void report(const std::string& work, std::vector<double> times) {
        std::ranges::sort(times);
        fmt::print("{}: median {:.2f} ms, 95th percentile {:.2f} ms, longest {:.2f} ms\n", work,
                   times[times.size() / 2], times[times.size() * 95 / 100], times.back());
    }

    void choose(std::string_view tool) {
        sandbox_.toolbox().choose(std::ranges::find(all_tools(), tool, &ToolInfo::label) - all_tools().begin());
        sandbox_.toolbox().options().set(ToolOption::Id::size, 32);
    }

    /// Returns the main thread's processor time in milliseconds, with that for uploading.
    double frame(std::optional<Action::Kind> action = {}) {
        Actions actions{.pointer = pointer_};
        if (action) {
            actions.events = {{.kind = *action, .aim = pointer_}};
        }
        const double before = thread_seconds();
        sandbox_.play(actions, 0);
        sandbox_.build(actions, 0);
        renderer_.draw({});  // a frame with no size only uploads
        return 1000 * (thread_seconds() - before);
    }

    void settle() {
        do {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            frame();
        } while (!sandbox_.toolbox().preview().is_current() || !sandbox_.world().is_complete());
    }

    testing::TemporaryFolder folder_;
    Offscreen offscreen_{{64, 64}};
    Sandbox sandbox_{launch_in(folder_.path()), {.view = 256}};
    Renderer renderer_{sandbox_.world(), {.quality = Quality::fast}};
    std::optional<glm::dvec3> pointer_;
};

}  // namespace
}  // namespace fieldstone::sandbox

int main() {
    try {
        fieldstone::sandbox::ToolBench bench;
        for (const char* const tool : {"Raise", "Lower", "Flatten", "Smooth", "Surface", "Plant"}) {
            bench.time_dabs(tool);
        }
        for (const char* const tool : {"Raise", "Flatten", "Box"}) {
            bench.time_drag(tool);
        }
        bench.time_paste();
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
