// Prints the golden hashes as JSON, for the tests that check them in a browser.

#include <cstdio>
#include <exception>

#include <nlohmann/json.hpp>

#include "base/boxes.h"
#include "terrain/goldens.h"

int main() {
    try {
        nlohmann::json all;
        for (const auto& [recipe, box, hash] : fieldstone::golden::goldens()) {
            all.push_back({{"text", recipe}, {"box", fieldstone::to_text(box)}, {"hash", hash}});
        }
        std::puts(all.dump().c_str());
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
