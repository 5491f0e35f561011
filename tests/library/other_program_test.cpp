#include "library/library.h"
#include "support/process.h"

namespace fieldstone::testing {
namespace {

TEST_F(Library, AProgramThatLacksACustomBlockSaysSoAndKeepsIt) {
    const Block block = register_block({.name = "test.rare", .side = plain_texture({})});
    create().fill(cell({}), block);
    const Outcome probe = run_fieldstone({"probe", folder / "a.fsw", "--box", "0,0,0:0,0,0"});
    EXPECT_THAT(probe.errors, HasSubstr("'test.rare', a block that only the program that registers it knows"));
    EXPECT_EQ(run_fieldstone({"edit", folder / "a.fsw", "set 1,0,0 stone"}).status, 1);
    EXPECT_EQ(run_fieldstone({"edit", folder / "a.fsw", "set 100,0,0 stone"}).status, 0);
    EXPECT_THAT(probe.errors, ::testing::Not(HasSubstr("restore")));
    for (int backups = 0; backups < 2; ++backups) {
        EXPECT_EQ(run_fieldstone({"backup", folder / "a.fsw", "-o", folder / "copy.fsw"}).status, 0);
    }
    EXPECT_EQ(name_at(Site::read(folder / "a.fsw").region(cell({}))), "test.rare");
}

}  // namespace
}  // namespace fieldstone::testing
