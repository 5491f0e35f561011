#include "game/session/frame_log.h"

#include <array>

#include "base/boxes.h"
#include "base/logging.h"
#include "base/moon.h"
#include "base/text.h"
#include "base/weather_changes.h"
#include "sandbox/labels.h"

namespace fieldstone::game {

void log_frame(sandbox::Sandbox& sandbox, const sandbox::GameLoop& loop, const Panels& panels,
               const view::WorldView& view, MouseMode mouse, glm::ivec2 size) {
    if (!log_enabled(LogLevel::debug)) {
        return;
    }
    constexpr std::array mode_names{"free", "captured", "dragging", "menu", "pointing", "tools"};
    constexpr std::array panel_names{"none", "console", "picker", "chat"};
    const sandbox::Screens& screens = loop.screens();
    const Player& player = sandbox.gameplay().player();
    const sandbox::LiveRecipe& recipe = sandbox.recipe();
    const bool is_loaded =
        recipe.is_settled() && (screens.relief ? view.relief().is_complete() : sandbox.world().is_complete());
    std::string line = fmt::format(
        "frame x={:.3f} y={:.3f} z={:.3f} yaw={:.2f} pitch={:.2f} ground={} flying={} holding={} mouse={} size={}x{} "
        "view={} loaded={} studio={} relief={} fault={} solid={:.4f} seed={} panel={} busy={}",
        player.body.feet.x, player.body.feet.y, player.body.feet.z, player.look.yaw, player.look.pitch,
        player.is_on_ground, player.is_flying, sandbox.gameplay().hotbar().held().name(),
        mode_names.at(static_cast<std::size_t>(mouse)), size.x, size.y, sandbox.world().view(), is_loaded,
        screens.studio, screens.relief, recipe.fault() ? recipe.fault()->line : 0, sandbox.solid_share().value_or(-1),
        recipe.recipe().seed(), panel_names.at(static_cast<std::size_t>(panels.building().open_panel())),
        sandbox.builder().progress().has_value());
    const Moment& moment = sandbox.moment();
    line += fmt::format(" time={} season={} quality={} entities={} passes={}", time_text(moment.hours),
                        sandbox::name_of(moment.season), sandbox::name_of(view.renderer().quality()),
                        sandbox.gameplay().entities().size(), view.stats().passes.size());
    line += fmt::format(" weather={} moon={}", weather_name(nearest_weather(moment.weather)), moon_name_on(moment.day));
    line += fmt::format(" players={} figures={} lost={}", sandbox.multiplayer().people().size(), view.figures().size(),
                        sandbox.multiplayer().loss().has_value());
    const sandbox::Toolbox& toolbox = sandbox.toolbox();
    line += fmt::format(" tool={} previewed={} events={}", screens.tools ? toolbox.info().label : "none",
                        toolbox.preview().is_current() ? toolbox.preview().shown().blocks() : 0,
                        sandbox.site().event_count());
    for (const Parameter& parameter : recipe.recipe().parameters()) {
        line += fmt::format(" ${}={}", parameter.name, printable(parameter.value_text()));
    }
    line += fmt::format(" photo={}", screens.photo);
    if (screens.photo) {
        const sandbox::PhotoMode& photo = sandbox.photo();
        line += fmt::format(" camera_y={:.2f} refined={:.2f}", photo.view().camera.eye.y, photo.refinement());
    }
    line += fmt::format(" box={}", screens.exporting ? to_text(sandbox.export_dialog().editor().box()) : "none");
    line += fmt::format(" framed={}", screens.exporting && sandbox.export_dialog().editor().is_framed());
    if (screens.relief) {
        const sandbox::OrbitCamera& orbit = view.relief().camera();
        line += fmt::format(" orbit_x={:.1f} orbit_z={:.1f} orbit_yaw={:.1f} distance={:.1f} rotating={}",
                            orbit.centre.x, orbit.centre.z, orbit.yaw, orbit.distance, orbit.is_rotating);
    }
    log_line(LogLevel::debug, line);
}

}  // namespace fieldstone::game
