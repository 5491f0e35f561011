#include "sandbox/exporting/export_dialog.h"

#include <utility>

#include "base/boxes.h"
#include "base/files/files.h"
#include "base/system.h"
#include "commands/parsing.h"
#include "sandbox/exporting/estimate_text.h"
#include "terrain/census.h"
#include "terrain/fitting/fitted_formula.h"

namespace fieldstone::sandbox {
namespace {

constexpr std::array<std::string_view, 2> corner_labels{"From", "To"};
constexpr int reach_around_player = 64;

/// A larger shape would keep a page's one thread busy for long, so there the player has to ask for the whole of it.
constexpr double most_blocks_of_whole_in_page = 400.0 * 400 * 400;

}  // namespace

void ExportDialog::open() {
    if (!form_) {
        form_.emplace();
        name_ = file_stem_for(site_.recipe().name());
    }
    form_->suggest_smooth_print(!site_.has_edits());
    const Box first = selection_.box().value_or(box_around_player());
    const bool keeps_box = std::exchange(first_box_, first) == first && is_box_chosen_;
    const Box box = keeps_box ? editor_->box() : first;
    editor_.emplace(site_.region(box, world_.terrain()), gameplay_.player().look.yaw);
    is_open_ = true;
    is_box_chosen_ = keeps_box;
    surveyed_.reset();
    whole_.reset();
    exporter_.forget_outcome();
    show_box(box);
}

void ExportDialog::close() {
    is_open_ = false;
    estimate_.stop();
}

void ExportDialog::update(const Actions& actions, double seconds) {
    try {
        if (!is_open_ || !editor_->is_dragging()) {  // with no threads, sampling would make a drag jerk
            estimate_.update();
        }
        if (std::exchange(is_write_due_, false) && fault_.empty() && !exporter_.is_busy()) {
            exporter_.start(site_.region({}, world_.terrain()), order_);
        }
    } catch (const Error& error) {
        fault_ = error.what();
    }
    if (!is_open_) {
        return;
    }
    take_whole();
    editor_->update(actions, seconds);
    if (editor_->box() != order_.box) {
        is_box_chosen_ = true;
        show_box(editor_->box());
    }
}

/// Looks for the whole shape whenever the terrain is new, and chooses it unless the player has a box of their own.
void ExportDialog::take_whole() {
    const bool is_current = surveyed_ == world_.terrain().compiled();
    try {
        if (const auto found = finding_whole_.take(); found && is_current) {
            whole_ = *found;
            if (whole_ && !is_box_chosen_ && !selection_.box() &&
                (!is_in_browser || volume_of(*whole_) <= most_blocks_of_whole_in_page)) {
                editor_->set_box(*whole_);
                show_box(*whole_);
            } else if (whole_) {
                revise();
            }
        }
    } catch (const Error&) {
        whole_.reset();  // the shape is too large to be counted
    }
    if (!is_current && !finding_whole_.is_busy()) {
        surveyed_ = world_.terrain().compiled();
        whole_.reset();
        finding_whole_.start(
            [terrain = world_.terrain()](const std::stop_token&) { return terrain::box_of_whole(terrain); });
        revise();
    }
}

void ExportDialog::set_purpose(ExportPurpose purpose) {
    form_->set_purpose(purpose);
    exporter_.forget_outcome();
    revise();
}

std::array<ExportDialog::Preset, 3> ExportDialog::presets() const {
    return {{{"Selection", selection_.box()}, {"Whole shape", whole_}, {"Around me", box_around_player()}}};
}

Box ExportDialog::box_around_player() const {
    const BlockPos feet = block_containing(gameplay_.player().body.feet);
    return overlap(grown({feet, feet}, reach_around_player), world_box);
}

void ExportDialog::choose_box(const Box& box) {
    is_box_chosen_ = true;
    editor_->set_box(box);
    show_box(box);
}

void ExportDialog::show_box(const Box& box) {
    corners_ = {to_text(box.min), to_text(box.max)};
    revise();
}

std::vector<ExportField> ExportDialog::fields() const {
    std::vector<ExportField> all = form_->fields();
    for (const std::size_t corner : {1, 0}) {
        all.insert(all.begin(), {.label = corner_labels.at(corner), .example = "X,Y,Z", .text = corners_.at(corner)});
    }
    if (!is_in_browser) {  // a browser has its own way to name a download
        all.push_back({.label = "Name", .text = name_});
    }
    return all;
}

void ExportDialog::set(const ExportField& changed) {
    if (changed.label == "Name") {
        name_ = changed.text;
    } else if (changed.label == corner_labels[0] || changed.label == corner_labels[1]) {
        corners_.at(changed.label == corner_labels[0] ? 0 : 1) = changed.text;
        is_box_chosen_ = true;
    } else {
        form_->set(changed);
    }
    revise();
}

/// The editor keeps its box while a corner is half typed.
void ExportDialog::read_corners() {
    const Surroundings here{block_containing(gameplay_.player().body.feet)};
    const Box box =
        Box::between(commands::parse_position(corners_[0], here), commands::parse_position(corners_[1], here));
    std::ignore = terrain::checked_stacks(box);
    if (box != editor_->box()) {
        editor_->set_box(box);
    }
}

/// A sample of a wide box could miss a small shape, so for a mesh the air around the whole shape is left out.
Region ExportDialog::region_to_sample() const {
    Region region = site_.region(editor_->box(), world_.terrain());
    const bool is_bounded = whole_ && surveyed_ == region.terrain.compiled() && region.terrain.period() == 0;
    if (!is_bounded || purpose() == ExportPurpose::minecraft ||
        (region.edits && region.edits->has_edits(chunk_of(region.box.min), chunk_of(region.box.max)))) {
        return region;
    }
    if (const Box shared = overlap(region.box, *whole_); shared.contains(shared.min)) {
        region.box = shared;
    }
    return region;
}

void ExportDialog::revise() {
    estimate_.stop();
    fault_.clear();
    try {
        read_corners();
        order_ = form_->order(name_);
        order_.box = editor_->box();
        if (order_.map) {
            heightmap_text_ = heightmap_text(order_);
        } else {
            estimate_.start(region_to_sample(), order_.name, order_.options);
        }
    } catch (const Error& error) {
        fault_ = error.what();
    }
    order_.box = editor_->box();
}

std::string ExportDialog::size() const {
    std::string text = size_text(editor_->box()) + " blocks";
    if (purpose() == ExportPurpose::printer) {  // the line is always there, so that the button under it stays in place
        const std::optional<exchange::ExportEstimate>& found = estimate_.result();
        text.append("\n").append(fault_.empty() ? print_size_text(found ? found->sides : std::nullopt, order_.options)
                                                : "? × ? × ? mm");
    }
    return text;
}

std::string ExportDialog::estimate() const {
    if (!fault_.empty()) {
        return "";
    }
    if (order_.map) {
        return heightmap_text_;
    }
    return estimate_.result() ? estimate_text(*estimate_.result()) : "Estimating...";
}

std::optional<double> ExportDialog::progress() const {
    return exporter_.is_busy() ? std::optional(exporter_.progress()) : std::nullopt;
}

}  // namespace fieldstone::sandbox
