#include "fuzzer.h"
#include "link/link.h"
#include "link/link_data.h"
#include "link/link_fields.h"
#include "link/picture_link.h"
#include "link/url_text.h"
#include "store/compression.h"

/// An input is a picture, a link's fields, or its data before compression. Recipes and formulas have their own fuzzers.
void fieldstone::fuzz::feed(std::string_view input) {
    require(link::percent_decoded(link::percent_encoded(input)) == input, "encoding loses nothing");
    if (link::find_link_in_png(input)) {
        return;
    }
    if (link::is_link(input)) {
        std::ignore = link::from_base64(link::LinkFields(input.substr(input.find('#') + 1)).find("data").value_or(""));
        return;
    }
    const link::LinkData data = link::decode_data(link::to_base64(store::compress(input)));
    const link::LinkData again = link::decode_data(link::encode_data(data).value_or(""));
    require(again.recipe_text == data.recipe_text && again.buildings.size() == data.buildings.size(),
            "data that was read can be written again");
}
