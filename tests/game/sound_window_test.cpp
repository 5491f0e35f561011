// Sound in the real program. OpenAL writes it to a file, or finds no device.

#include <fstream>
#include <iterator>

#include "base/files/files.h"
#include "game/real_window.h"
#include "support/served.h"

namespace fieldstone::testing {
namespace {

bool has_loaded_openal(const Process& process) {
    std::ifstream maps("/proc/" + std::to_string(process.id()) + "/maps");
    const std::string mapped(std::istreambuf_iterator<char>(maps), {});
    EXPECT_THAT(mapped, ::testing::HasSubstr("libc.so"));
    return mapped.find("libopenal") != std::string::npos;
}

TEST_F(RealWindow, PlaysThePlayersSteps) {
    const std::string recording = home / "heard.wav";
    write_file(home / "alsoft.conf", "sample-type = int16\ndither = false\n[wave]\nfile = " + recording + "\n");
    environment = {"ALSOFT_DRIVERS=wave", "ALSOFT_CONF=" + home / "alsoft.conf"};
    const auto has_sounded = [&] {
        constexpr std::size_t header_bytes = 128;
        return read_file(recording, 1 << 28).find_first_not_of('\0', header_bytes) != std::string::npos;
    };
    start();
    await_message("the audio device is open");
    EXPECT_TRUE(has_loaded_openal(*game));
    EXPECT_FALSE(has_sounded());
    hold_until("w", has_sounded);
}

TEST_F(RealWindow, WithoutAnAudioDeviceRunsAndTheDriversPrintNothing) {
    write_file(home / "alsa.conf", "# There is no card.\n");
    environment = {"ALSOFT_DRIVERS=alsa", "ALSA_CONFIG_PATH=" + home / "alsa.conf"};
    start();
    await_message("there is no sound: OpenAL found no audio device");
    pass_frames();
    EXPECT_THAT(game->errors(), ::testing::Not(::testing::ContainsRegex("ALSA|AL lib|ALSOFT")));
}

TEST_F(RealWindow, LoadsOpenAlOnlyOnceTheVolumeIsTurnedUp) {
    make_folder(home / "fieldstone");
    write_file(home / "fieldstone/settings.toml", "volume = 0\n");
    start();
    pass_frames();
    EXPECT_FALSE(has_loaded_openal(*game));
    send({"key", "Escape"});
    click("Settings");
    click("Volume");
    await_message("the audio device is open");
    await([&] { return read_file(home / "fieldstone/settings.toml", 9999).find("volume = 0\n") == std::string::npos; });
}

TEST(AServer, HasNoOpenAlInItsMemory) {
    Served served;
    served.start();
    EXPECT_FALSE(has_loaded_openal(*served.process));
}

}  // namespace
}  // namespace fieldstone::testing
