#include "web/json_export.h"

#include "base/text.h"

namespace fieldstone::web {
namespace {

Json export_field_states(const sandbox::ExportDialog& dialog) {
    constexpr std::array types{"toggle", "choice", "text"};  // in the order of `ExportField::Type`
    Json fields = Json::array();
    for (const sandbox::ExportField& field : dialog.fields()) {
        Json& state = fields.emplace_back();
        state["label"] = field.label;
        state["type"] = types.at(static_cast<std::size_t>(field.type));
        state["value"] = field.value;
        state["choices"] = field.choices;
        state["example"] = field.example;
        state["text"] = field.text;
    }
    return fields;
}

Json export_preset_states(sandbox::ExportDialog& dialog) {
    Json presets = Json::array();
    for (const auto& [label, box] : dialog.presets()) {
        Json& state = presets.emplace_back();
        state["label"] = label;
        state["exists"] = box.has_value();
        state["isChosen"] = box == dialog.editor().box();
    }
    return presets;
}

}  // namespace

Json export_state(Visit& visit) {
    Json state;
    if (visit.loop().screens().exporting) {
        sandbox::ExportDialog& dialog = visit.sandbox().export_dialog();
        state["purpose"] = sandbox::export_purpose_labels.at(static_cast<std::size_t>(dialog.purpose()));
        state["presets"] = export_preset_states(dialog);
        state["fields"] = export_field_states(dialog);
        state["size"] = dialog.size();
        state["estimate"] = dialog.estimate();
        state["fault"] = dialog.fault();
        state["isWriting"] = dialog.progress().has_value();
        state["outcome"] = dialog.outcome() ? dialog.outcome()->text : "";
        state["hasFailed"] = dialog.outcome() && dialog.outcome()->has_failed();
    }
    return state;
}

Json use_export(const Json& arguments, Visit& visit) {
    const std::string verb = arguments.at("verb");
    const std::string label = arguments.value("label", "");
    sandbox::ExportDialog& dialog = visit.sandbox().export_dialog();
    if (verb == "open") {
        visit.loop().open_export();
    } else if (verb == "close" || !visit.loop().screens().exporting) {
        visit.loop().close_export();
    } else if (verb == "purpose") {
        dialog.set_purpose(
            static_cast<sandbox::ExportPurpose>(index_of_name("purpose", label, sandbox::export_purpose_labels)));
    } else if (verb == "preset") {
        for (const sandbox::ExportDialog::Preset& preset : dialog.presets()) {
            if (preset.label == label && preset.box) {
                dialog.choose_box(*preset.box);
            }
        }
    } else if (verb == "set") {
        const Json& value = arguments.at("value");
        dialog.set(value.is_string() ? sandbox::ExportField{.label = label, .text = value.get<std::string>()}
                                     : sandbox::ExportField{.label = label, .value = value.get<int>()});
    } else if (verb == "write") {
        dialog.write();
    }
    return {};
}

}  // namespace fieldstone::web
