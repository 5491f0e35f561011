#include "web/downloads.h"

#include <fmt/format.h>

#include "base/boxes.h"
#include "base/files/files.h"
#include "fieldstone/region.h"
#include "store/save.h"
#include "store/save_folder.h"
#include "terrain/fitting/fitted_formula.h"

namespace fieldstone::web {
namespace {

/// Larger boxes than these would keep the page's one thread busy for long, so they need a selection.
constexpr double most_blocks_of_whole = 400.0 * 400 * 400;
constexpr int reach_around_player = 64;

std::filesystem::path download_path(sandbox::Sandbox& sandbox, std::string_view extension) {
    make_folder(sandbox::user_exports_folder());
    return unused_path(sandbox::user_exports_folder(), file_stem_for(sandbox.recipe().recipe().name()), extension);
}

std::pair<Box, std::string_view> box_to_export(sandbox::Sandbox& sandbox) {
    if (const std::optional<Box> selected = sandbox.builder().selection().box()) {
        return {*selected, "the selection"};
    }
    if (const std::optional<Box> whole = terrain::box_of_whole(sandbox.world().terrain());
        whole && volume_of(*whole) <= most_blocks_of_whole) {
        return {*whole, "the whole shape"};
    }
    const BlockPos feet = block_containing(sandbox.gameplay().player().body.feet);
    return {overlap(grown({feet, feet}, reach_around_player), world_box), "the blocks around you"};
}

}  // namespace

void write_picture(sandbox::Sandbox& sandbox, const Image& picture, double field_of_view) {
    const std::string remark =
        sandbox::write_linked_picture(picture, sandbox.sight(field_of_view), download_path(sandbox, ".png"));
    if (!remark.empty()) {
        sandbox.notify(remark, 8);
    }
}

void write_save(sandbox::Sandbox& sandbox) {
    sandbox.flush();
    sandbox.site().save()->copy_to(download_path(sandbox, store::save_extension));
}

void write_recipe(sandbox::Sandbox& sandbox) {
    write_file(download_path(sandbox, ".toml"), sandbox.recipe().text_with_values());
}

std::string write_model(sandbox::Sandbox& sandbox, std::string_view extension, bool is_smooth) {
    sandbox.builder().finish();
    const auto [box, what] = box_to_export(sandbox);
    const Exported exported = export_region(sandbox.site().region(box, sandbox.world().terrain()),
                                            download_path(sandbox, extension), {.is_smooth = is_smooth});
    std::string text = fmt::format("Exported {}, {}: {}.", what, sandbox::size_text(box), exported.summary);
    for (const std::string& note : exported.notes) {
        text.append(" ").append(note);
    }
    return text;
}

}  // namespace fieldstone::web
