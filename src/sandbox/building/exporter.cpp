#include "sandbox/building/exporter.h"

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/text.h"
#include "commands/parsing.h"

namespace fieldstone::sandbox {
namespace {

/// Leaves the file's name in `arguments`.
ExportOptions take_options(std::string_view& arguments) {
    ExportOptions options;
    for (; !commands::arguments_in(arguments).empty(); arguments = commands::arguments_in(arguments)) {
        const std::string word = lower_case(arguments.substr(0, arguments.find_first_of(" \t")));
        if (word == "smooth") {
            options.is_smooth = true;
        } else if (word == "minecraft") {
            options.is_minecraft_world = true;
        } else if (word == "scale") {
            arguments = commands::arguments_in(arguments);
            options.millimetres = parse_number(commands::name_in(arguments)).value_or(0);
        } else {
            break;
        }
    }
    if (lower_case(trimmed(arguments)) == "minecraft") {
        throw Error("the world's name is missing: export minecraft NAME");
    }
    if (arguments.empty() || options.millimetres < 0.001 || options.millimetres > 1000) {
        throw Error(arguments.empty() ? "a file is missing" : "the scale must be from 0.001 to 1000 millimetres");
    }
    return options;
}

std::filesystem::path unused_output(std::string_view name, const ExportOptions& options) {
    std::filesystem::path path =
        std::filesystem::absolute(typed_path(name, user_exports_folder(), options.is_minecraft_world ? "" : ".glb"));
    if (!options.is_minecraft_world) {
        return unused_path(path.parent_path(), path.stem().string(), path.extension().string());
    }
    path = path.lexically_normal();
    path = path.has_filename() ? path : path.parent_path();
    return unused_path(path.parent_path(), path.filename().string(), "");
}

}  // namespace

std::filesystem::path user_exports_folder() {
    return user_data_folder() / "exports";
}

void Exporter::start(Region region, std::string_view arguments) {
    if (is_busy()) {
        throw Error("one export at a time: another is still being written");
    }
    const ExportOptions options = take_options(arguments);
    const std::filesystem::path file = unused_output(arguments, options);
    exchange::check_export(file, options);
    make_folder(user_exports_folder());
    progress_.reset();
    writing_.start([this, region = std::move(region), file, options](const std::stop_token& stop) {
        const std::stop_callback on_stop(stop, [this] { cancel(); });
        const Exported exported = export_region(region, file, options, &progress_);
        std::string text = fmt::format("export: {} in {}", exported.summary, file.string());
        for (const std::string& note : exported.notes) {
            text.append("\n").append(note);
        }
        return text;
    });
}

void Exporter::report_to(Transcript& transcript) {
    try {
        if (const std::optional<std::string> text = writing_.take()) {
            transcript.add(Transcript::Kind::answer, *text);
        }
    } catch (const std::exception& error) {
        transcript.add(Transcript::Kind::failure, error.what());
    }
}

}  // namespace fieldstone::sandbox
