#include "sandbox/exporting/export_form.h"

#include <algorithm>

#include "base/lookup.h"
#include "base/system.h"
#include "base/text.h"
#include "exchange/named_options.h"

namespace fieldstone::sandbox {
namespace {

constexpr std::array<std::string_view, 2> engine_formats{".glb", ".obj"};
constexpr std::array<std::string_view, 2> printer_formats{".3mf", ".stl"};
constexpr std::array<std::string_view, 3> minecraft_formats{"World", ".schem", ".litematic"};
constexpr std::array<std::string_view, 3> heightmap_formats{".png", ".r16", ".tif"};
constexpr std::array<std::string_view, 5> lod_counts{"0", "1", "2", "3", "4"};

/// In the order of `MapOptions::Engine`.
constexpr std::array<std::string_view, 4> heightmap_importers{"Any", "Unity", "Unreal", "Godot"};

ExportField toggle_field(std::string_view label, std::string_view option = "") {
    return {.label = label, .type = ExportField::Type::toggle, .option = option};
}

ExportField choice_field(std::string_view label, std::span<const std::string_view> choices,
                         std::string_view option = "") {
    return {.label = label, .type = ExportField::Type::choice, .option = option, .choices = choices};
}

ExportField number_field(std::string_view label, std::string_view option, std::string_view example,
                         const char* text = "") {
    return {.label = label, .option = option, .example = example, .text = text};
}

void set_option_of(const ExportField& field, ExportOptions& options) {
    const std::string_view text =
        field.type == ExportField::Type::choice ? field.choices[field.value] : trimmed(field.text);
    if (!field.option.empty() && (field.value != 0 || !text.empty())) {
        exchange::find_named_option(field.option)->set(options, text, field.label);
    }
}

}  // namespace

ExportForm::ExportForm() {
    const auto add = [this](ExportPurpose purpose, ExportField field) {
        fields_.at(static_cast<std::size_t>(purpose)).push_back(std::move(field));
    };
    using enum ExportPurpose;
    add(engine, choice_field("Format", engine_formats));
    add(engine, number_field("Triangles", "triangles", "no limit"));
    add(engine, choice_field("LODs", lod_counts, "lods"));
    add(engine, toggle_field("Collision mesh", "collision"));
    add(engine, toggle_field("Smooth", "smooth"));
    add(engine, number_field("Detail", "detail", "automatic"));

    add(printer, choice_field("Format", printer_formats));
    add(printer, number_field("Length, mm", "fit", "1 for each block", "100"));
    add(printer, toggle_field("Only the largest piece", "drop-loose"));
    add(printer, toggle_field("Smooth", "smooth"));
    add(printer, number_field("Wall, mm", "wall", "solid"));
    add(printer, number_field("Detail", "detail", "automatic"));

    // A world is a folder, which a page cannot write.
    add(minecraft, choice_field("Format", std::span(minecraft_formats).subspan(is_in_browser ? 1 : 0)));

    add(heightmap, choice_field("Format", heightmap_formats));
    add(heightmap, choice_field("Sized for", heightmap_importers));
    add(heightmap, toggle_field("Smooth"));
    add(heightmap, toggle_field("Water's surface"));
    add(heightmap, toggle_field("Masks of materials"));
}

void ExportForm::suggest_smooth_print(bool is_smooth) {
    for (ExportField& field : fields_.at(static_cast<std::size_t>(ExportPurpose::printer))) {
        if (field.option == "smooth" && !is_smooth_print_chosen_) {
            field.value = is_smooth ? 1 : 0;
        }
    }
}

std::vector<ExportField> ExportForm::fields() const {
    std::vector<ExportField> shown = fields_.at(static_cast<std::size_t>(purpose_));
    if (value_of("Smooth") == 0) {
        std::erase_if(shown, [](const ExportField& it) { return it.option == "detail" || it.option == "wall"; });
    }
    return shown;
}

void ExportForm::set(const ExportField& changed) {
    is_smooth_print_chosen_ |= purpose_ == ExportPurpose::printer && changed.label == "Smooth";
    for (ExportField& field : fields_.at(static_cast<std::size_t>(purpose_))) {
        if (field.label != changed.label) {
            continue;
        }
        if (field.type == ExportField::Type::text) {
            field.text = changed.text;
        } else {
            const int most = field.choices.empty() ? 1 : static_cast<int>(field.choices.size()) - 1;
            field.value = std::clamp(changed.value, 0, most);
        }
    }
}

int ExportForm::value_of(std::string_view label) const {
    const ExportField* const found =
        find_row(fields_.at(static_cast<std::size_t>(purpose_)), label, &ExportField::label);
    return found == nullptr ? 0 : found->value;
}

ExportOrder ExportForm::order(std::string_view name) const {
    const std::vector<ExportField> shown = fields();
    const std::string_view format = shown.front().choices[shown.front().value];
    ExportOrder order{.name = std::string(trimmed(name))};
    if (order.name.empty()) {
        throw Error("the name is missing");
    }
    order.options.is_minecraft_world = !format.starts_with('.');
    if (!order.options.is_minecraft_world && !lower_case(order.name).ends_with(format)) {
        order.name += format;
    }
    for (const ExportField& field : shown) {
        set_option_of(field, order.options);
    }
    if (purpose_ == ExportPurpose::heightmap) {
        order.map = {.is_heightmap = true,
                     .with_water = value_of("Water's surface") != 0,
                     .is_smooth = value_of("Smooth") != 0,
                     .fits_range = true,
                     .with_masks = value_of("Masks of materials") != 0,
                     .engine = static_cast<MapOptions::Engine>(value_of("Sized for"))};
    }
    return order;
}

}  // namespace fieldstone::sandbox
