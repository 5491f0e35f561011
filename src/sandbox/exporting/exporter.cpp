#include "sandbox/exporting/exporter.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/boxes.h"
#include "base/files/files.h"
#include "base/text.h"
#include "exchange/export.h"
#include "terrain/fitting/fitted_formula.h"

namespace fieldstone::sandbox {
namespace {

/// Whether an export to `file` would replace it, or one of the files that are named after its stem.
bool is_output_taken(const std::filesystem::path& file, const ExportOrder& order) {
    std::error_code ignored;  // writing reports the cause
    const bool is_obj = lower_case(file.extension().string()) == ".obj";
    if (exists(file, ignored) || (is_obj && exists(std::filesystem::path(file).replace_extension(".mtl"), ignored))) {
        return true;
    }
    if (!order.map || !order.map->with_masks) {
        return false;
    }
    const std::string mask_start = lower_case(file.stem().string()) + "_mask_";
    return std::any_of(std::filesystem::directory_iterator(file.parent_path(), ignored), {}, [&](const auto& entry) {
        return lower_case(entry.path().filename().string()).starts_with(mask_start);
    });
}

std::filesystem::path unused_output(const ExportOrder& order) {
    const bool is_folder = order.options.is_minecraft_world;
    std::filesystem::path path =
        std::filesystem::absolute(typed_path(order.name, user_exports_folder(), is_folder ? "" : ".glb"));
    if (!is_folder) {
        std::filesystem::path file = path;
        for (int copy = 2; is_output_taken(file, order); ++copy) {
            file.replace_filename(fmt::format("{}_{}{}", path.stem().string(), copy, path.extension().string()));
        }
        return file;
    }
    path = path.lexically_normal();
    path = path.has_filename() ? path : path.parent_path();
    return unused_path(path.parent_path(), path.filename().string(), "");
}

std::string write_order(Region region, const ExportOrder& order, const std::filesystem::path& file,
                        Progress& progress) {
    const std::optional<Box> box = order.box ? order.box : terrain::box_of_whole(region.terrain);
    if (!box) {
        throw Error("this world is endless, so select a box first, or give one: export 0,0,0:31,31,31 FILE");
    }
    region.box = *box;
    const Exported exported = order.map ? export_map(region, file, *order.map, &progress)
                                        : export_region(region, file, order.options, &progress);
    std::string text = fmt::format("{} in {}", exported.summary, file.string());
    if (!order.box) {
        text.append("\nnothing was selected, so the box is the whole shape: ").append(to_text(*box));
    }
    for (const std::string& note : exported.notes) {
        text.append("\n").append(note);
    }
    return text;
}

}  // namespace

std::filesystem::path user_exports_folder() {
    return user_data_folder() / "exports";
}

void Exporter::start(Region region, const ExportOrder& order) {
    if (is_busy()) {
        throw Error("one export at a time: another is still being written");
    }
    const std::filesystem::path file = unused_output(order);
    if (!order.map) {
        exchange::check_export(file, order.options);
    }
    make_folder(user_exports_folder());
    progress_.reset();
    outcome_.reset();
    writing_.start([this, region = std::move(region), order, file](const std::stop_token& stop) {
        const std::stop_callback on_stop(stop, [this] { cancel(); });
        return write_order(region, order, file, progress_);
    });
}

void Exporter::report_to(Transcript& transcript) {
    try {
        if (const std::optional<std::string> text = writing_.take()) {
            outcome_ = {.text = *text};
            transcript.add(Transcript::Kind::answer, "export: " + *text);
        }
    } catch (const std::exception& error) {
        outcome_ = CommandResult::of(error);
        transcript.add(Transcript::Kind::failure, outcome_->text);
    }
}

}  // namespace fieldstone::sandbox
