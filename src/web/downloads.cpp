#include "web/downloads.h"

#include "base/files/files.h"
#include "store/save.h"
#include "store/save_folder.h"

namespace fieldstone::web {
namespace {

std::filesystem::path download_path(sandbox::Sandbox& sandbox, std::string_view extension) {
    make_folder(sandbox::user_exports_folder());
    return unused_path(sandbox::user_exports_folder(), file_stem_for(sandbox.recipe().recipe().name()), extension);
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

}  // namespace fieldstone::web
