#include "world/thrift.h"

#include <gtest/gtest.h>

namespace fieldstone::world {
namespace {

TEST(Thrift, GivesAllBackWithoutAPauseFromTheLeastThatItAllows) {
    for (const int view : {256, 512, 1024, 2048, 4096}) {
        const Thrift::Allowance wanted{.detail = 64, .view = view};
        Thrift thrift;
        while (thrift.note(wanted, 100, 0.5)) {
        }
        EXPECT_EQ(thrift.allow(wanted).view, 32);
        thrift.hope();
        while (thrift.note(wanted, 0, 1)) {
        }
        EXPECT_EQ(thrift.allow(wanted), wanted) << view;
    }
}

}  // namespace
}  // namespace fieldstone::world
