#include "fieldstone/moment.h"

#include <gmock/gmock.h>

#include "support/errors.h"

namespace fieldstone {
namespace {

using testing::error_of;
using ::testing::HasSubstr;

TEST(Moment, TimesAndSeasonsAreReadAsPeopleWriteThem) {
    EXPECT_EQ(parse_time("06:30"), 6.5);
    EXPECT_EQ(parse_time("6:30"), 6.5);
    EXPECT_EQ(parse_time("24:00"), 0);
    EXPECT_EQ(parse_time("Noon"), 12);
    EXPECT_EQ(time_text(-0.5), "23:30");
    EXPECT_EQ(time_text(23.999), "00:00");
    for (const char* const text : {"", "6", "6:3", "24:01", "12:60", "-1:00", ":30", "1e1:00", "12:00:00"}) {
        EXPECT_THAT(error_of([&] { return parse_time(text); }), HasSubstr("is not a time")) << text;
    }
    EXPECT_EQ(season_named("Fall"), Season::autumn);
    EXPECT_THAT(error_of([] { return season_named("wintre"); }), HasSubstr("did you mean 'winter'?"));
}

}  // namespace
}  // namespace fieldstone
