#include "sandbox/hearing/soundscape.h"

#include <gmock/gmock.h>

#include "net/client/client.h"
#include "sandbox/in_the_sandbox.h"

namespace fieldstone::sandbox {
namespace {

using sound::Effect;
using sound::Material;

MATCHER_P2(is_cue_of, effect, material, "") {
    const int first = clip_of(effect, material, 0);
    return arg.clip >= first && arg.clip < first + sound::variant_count;
}

/// A player who stands on stone, and what they hear.
class WhileListening : public InTheSandbox {
protected:
    void SetUp() override {
        start(Recipe::parse(lawn("0")));
        std::ignore = run("fill -30,-1,-30:30,-1,30 stone");
        sandbox->gameplay().restart({.body = {{0.5, 0, 0.5}}, .look = {0, -40}});
        soundscape.emplace(*sandbox);
    }

    void listen(const Actions& actions = {}, double seconds = 0) {
        if (guest) {
            guest->pass_time({}, 0.002);
            guest->play({}, 0);
            guest->build({}, 0.002);
        }
        sandbox->pass_time(actions, 0.002);
        sandbox->play(actions, seconds);
        sandbox->build(actions, seconds);
        heard = soundscape->update(seconds, screens);
        cues.insert(cues.end(), heard.cues.begin(), heard.cues.end());
    }

    void listen_until(const std::function<bool()>& condition) {
        testing::repeat_until([&] {
            listen();
            return condition();
        });
    }

    /// Takes the cues up to when the player's changes have all been carried out, and show.
    std::vector<sound::Cue> settled_cues() {
        listen_until([&] { return sandbox->site().is_idle(); });
        listen();
        listen_until([&] { return sandbox->world().is_complete(); });
        return std::exchange(cues, {});
    }

    std::vector<sound::Cue> cues_of(Action::Kind click) {
        listen({.events = {{click}}});
        return settled_cues();
    }

    std::vector<sound::Cue> cues_of(const std::string& line) {
        sandbox->builder().run(line);
        return settled_cues();
    }

    void let_a_guest_in() {
        setenv("XDG_CONFIG_HOME", home.path().c_str(), 1);
        unsetenv("FIELDSTONE_PASSWORD");
        sandbox->open_to_friends(net::Address{.port = 0});
        const net::JoinOptions options{.address = sandbox->multiplayer().invitation()->addresses.at(0),
                                       .name = "grace",
                                       .keys_folder = home / "guest-keys"};
        guest.emplace(launch_as_guest(net::Client::join(options)), WorldOptions{.view = 32});
        listen_until([&] { return guest->world().is_complete(); });
    }

    std::optional<Soundscape> soundscape;
    std::optional<Sandbox> guest;
    Screens screens;
    sound::Heard heard;
    std::vector<sound::Cue> cues;
};

TEST_F(WhileListening, AClickSoundsOnceAndLikeItsBlock) {
    sandbox->gameplay().hotbar().hold(Block::named("glass"));
    EXPECT_THAT(cues_of(Action::Kind::place_block),
                ::testing::ElementsAre(is_cue_of(Effect::placing, Material::glass)));
    const std::vector<sound::Cue> broken = cues_of(Action::Kind::break_block);
    ASSERT_THAT(broken, ::testing::ElementsAre(is_cue_of(Effect::breaking, Material::glass)));
    EXPECT_LT(broken[0].offset.z, -0.9) << "it is ahead";
}

TEST_F(WhileListening, ADoorSoundsOnceAsItOpensAndAsItCloses) {
    sandbox->gameplay().hotbar().hold(Block::named("planks_door"));
    EXPECT_THAT(cues_of(Action::Kind::place_block), ::testing::ElementsAre(is_cue_of(Effect::placing, Material::wood)));
    EXPECT_THAT(cues_of(Action::Kind::place_block), ::testing::ElementsAre(is_cue_of(Effect::opening, Material::wood)));
    EXPECT_THAT(cues_of("use 0,0,-2"), ::testing::ElementsAre(is_cue_of(Effect::closing, Material::wood)));
}

TEST_F(WhileListening, ALargeCommandMakesOneSoundAndSoDoesARunOfThem) {
    const auto one_thump = ::testing::ElementsAre(is_cue_of(Effect::building, Material::stone));
    EXPECT_THAT(cues_of("fill -60,5,-60:60,40,60 bricks"), one_thump);
    EXPECT_THAT(cues_of("fill -9,5,-9:9,9,9 glass"), ::testing::IsEmpty());
    listen({}, 1);
    EXPECT_THAT(cues_of("undo"), one_thump);
    listen({}, 1);
    EXPECT_THAT(cues_of("fill 500,0,0:520,9,9 glass"), ::testing::IsEmpty()) << "it is out of earshot";
}

TEST_F(WhileListening, NoStepIsLikeTheOneBefore) {
    for (int frame = 0; frame < 200; ++frame) {
        listen({.intent = {.forward = 1}}, 0.02);
    }
    ASSERT_GE(cues.size(), 8);
    EXPECT_THAT(cues, ::testing::Each(is_cue_of(Effect::step, Material::stone)));
    for (std::size_t index = 1; index < cues.size(); ++index) {
        EXPECT_NE(cues[index].clip, cues[index - 1].clip);
        EXPECT_NE(cues[index].pitch, cues[index - 1].pitch);
    }
}

TEST_F(WhileListening, RainIsHeardOnceItFallsButNotUnderWater) {
    const auto rain_after_a_while = [&] {
        for (int frame = 0; frame < 50; ++frame) {
            heard = soundscape->update(0.1, screens);
        }
        return heard.loops[clip_of(sound::Ambience::rain)].gain +
               heard.loops[clip_of(sound::Ambience::rain_on_roof)].gain;
    };
    std::ignore = run("weather rain");
    EXPECT_EQ(rain_after_a_while(), 0);
    sandbox->pass_time({}, 20);
    EXPECT_GT(rain_after_a_while(), 0.99);
    std::ignore = cues_of("fill -9,0,-9:9,3,9 water");
    EXPECT_EQ(rain_after_a_while(), 0);
}

TEST_F(WhileListening, WaterMufflesAndItsLoopFadesInAndOutForTheRelief) {
    const auto water = [&] { return heard.loops[clip_of(sound::Ambience::water)].gain; };
    const auto pass_seconds = [&](int seconds) {
        for (int frame = 0; frame < 10 * seconds; ++frame) {
            heard = soundscape->update(0.1, screens);
        }
    };
    std::ignore = cues_of("fill -9,0,-9:9,0,9 water");
    EXPECT_FALSE(heard.is_muffled);
    std::ignore = cues_of("fill -9,0,-9:9,3,9 water");
    EXPECT_TRUE(heard.is_muffled);
    heard = soundscape->update(0.1, screens);
    EXPECT_LT(water(), 0.2);
    pass_seconds(3);
    EXPECT_GT(water(), 0.9);
    screens.relief = true;
    pass_seconds(5);
    EXPECT_EQ(water(), 0);
}

TEST_F(WhileListening, AGuestsBuildingAndStepsComeFromWhereTheyAre) {
    let_a_guest_in();
    cues.clear();
    guest->world().set_block({-6, -1, 0}, blocks::air);
    listen_until([&] { return !cues.empty(); });
    EXPECT_THAT(cues, ::testing::ElementsAre(is_cue_of(Effect::breaking, Material::stone)));
    EXPECT_NEAR(cues[0].offset.x, -6, 0.01);

    const auto is_step_in_the_east = [](const sound::Cue& cue) { return std::abs(cue.offset.x - 10) < 0.1; };
    double walked = 0;
    listen_until([&] {
        walked += 0.01;
        guest->gameplay().restart({.body = {{10.5, 0, 5 * std::sin(walked)}}});
        return is_step_in_the_east(cues.back());
    });
    EXPECT_THAT(cues.back(), is_cue_of(Effect::step, Material::stone));
}

}  // namespace
}  // namespace fieldstone::sandbox
