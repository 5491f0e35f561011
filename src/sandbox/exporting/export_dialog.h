#pragma once

#include "fieldstone/site.h"
#include "sandbox/building/selection.h"
#include "sandbox/exporting/box_editor.h"
#include "sandbox/exporting/export_form.h"
#include "sandbox/exporting/exporter.h"
#include "sandbox/exporting/live_estimate.h"
#include "sandbox/gameplay.h"

namespace fieldstone::sandbox {

/// The Export dialog without a window: what an export is for, its box, its estimate, and writing it. It keeps its
/// options while it is closed.
class ExportDialog {
public:
    /// A box that one press chooses.
    struct Preset {
        std::string_view label;
        std::optional<Box> box;  ///< nothing if there is no such box, or not yet
    };

    /// All the arguments must outlive this object.
    ExportDialog(Site& site, const World& world, const Gameplay& gameplay, const Selection& selection,
                 Exporter& exporter)
        : site_(site), world_(world), gameplay_(gameplay), selection_(selection), exporter_(exporter) {}

    /// Starts with the selection, or else the whole of a bounded shape, or else what is around the player. A box that
    /// the player has chosen stays for as long as neither they nor the selection have moved.
    void open();

    /// A file that is being written goes on.
    void close();

    /// Call it every frame, also while the dialog is closed.
    void update(const Actions& actions, double seconds);

    // Call the rest only while the dialog is open.

    [[nodiscard]] ExportPurpose purpose() const { return form_->purpose(); }
    void set_purpose(ExportPurpose purpose);

    [[nodiscard]] std::array<Preset, 3> presets() const;
    void choose_box(const Box& box);

    /// The corners of the box, the purpose's options, and the name.
    [[nodiscard]] std::vector<ExportField> fields() const;
    void set(const ExportField& changed);

    [[nodiscard]] BoxEditor& editor() { return *editor_; }

    /// "129 × 64 × 129 blocks", and for a print a second line in millimetres.
    [[nodiscard]] std::string size() const;

    /// Empty while there is a fault.
    [[nodiscard]] std::string estimate() const;

    /// Why nothing can be written; empty if something can.
    [[nodiscard]] const std::string& fault() const { return fault_; }

    /// Starts writing in the next update, so that a front end with no threads can show that before it has to wait.
    void write() { is_write_due_ = true; }

    /// From 0 to 1 while a file is being written.
    [[nodiscard]] std::optional<double> progress() const;
    void cancel() { exporter_.cancel(); }

    /// What was last written, with a line for each note, or why that failed.
    [[nodiscard]] const std::optional<CommandResult>& outcome() const { return exporter_.outcome(); }

private:
    void show_box(const Box& box);
    void take_whole();
    void read_corners();

    /// Checks the order after a change, and starts its estimate.
    void revise();

    [[nodiscard]] Box box_around_player() const;
    [[nodiscard]] Region region_to_sample() const;

    Site& site_;
    const World& world_;
    const Gameplay& gameplay_;
    const Selection& selection_;
    Exporter& exporter_;

    std::optional<ExportForm> form_;
    std::optional<BoxEditor> editor_;
    std::array<std::string, 2> corners_;  ///< as they were typed
    std::string name_;
    std::optional<Box> first_box_;  ///< the selection or the box around the player, when the dialog was last opened
    std::optional<Box> whole_;
    std::shared_ptr<const terrain::CompiledRecipe> surveyed_;  ///< the terrain of `whole_` and of the estimate

    ExportOrder order_;
    std::string fault_;
    std::string heightmap_text_;
    LiveEstimate estimate_;
    bool is_open_ = false;
    bool is_box_chosen_ = false;
    bool is_write_due_ = false;
    jobs::Task<std::optional<Box>> finding_whole_;
};

}  // namespace fieldstone::sandbox
