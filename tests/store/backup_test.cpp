#include "store/backup.h"

#include "saves_fixture.h"

namespace fieldstone::store {
namespace {

class Backups : public Saves {
protected:
    static std::string refusal(const std::string& from, const std::string& to) {
        const std::string before = read_file(to, 1 << 20);
        std::string cause = error_of([&] { back_up_save(from, to); });
        EXPECT_TRUE(read_file(to, 1 << 20) == before) << cause;
        return cause;
    }

    std::string monday = folder / "monday.fsw";
    std::string tuesday = folder / "tuesday.fsw";
};

TEST_F(Backups, NeverReplaceNewerWorkOrAnotherWorld) {
    back_up_save(file, monday);
    EXPECT_THAT(refusal(monday, file), HasSubstr("it is not a backup"));
    build({"set 0,0,0 sand"});
    back_up_save(file, tuesday);
    EXPECT_THAT(refusal(monday, file), HasSubstr("swapped"));
    EXPECT_THAT(refusal(monday, tuesday), HasSubstr("newer work"));

    create_save(folder / "other.fsw", Recipe::built_in("flat"));
    copy_save(file, folder / "twin.fsw");
    EXPECT_THAT(refusal(folder / "other.fsw", monday), HasSubstr("another world"));
    EXPECT_THAT(refusal(folder / "twin.fsw", monday), HasSubstr("another world"));

    Save::open_to_write(monday)->write({.chunks = {{ChunkPos(), ""}}});
    build({"set 0,0,0 clay"});
    EXPECT_THAT(refusal(file, monday), HasSubstr("has been changed since"));
}

TEST_F(Backups, ALookAroundInOneNeitherMakesItNewerNorKeepsItFromBeingReplaced) {
    back_up_save(file, monday);
    build({"set 0,0,0 sand"});
    back_up_save(file, tuesday);
    Save::open_to_write(monday)->write({.players = {{"player", {}}}, .settings = {{"time", "06:30"}}});
    EXPECT_THAT(refusal(monday, tuesday), HasSubstr("newer work"));
    back_up_save(file, monday);
    EXPECT_EQ(stored_block(monday), "sand");
}

TEST_F(Backups, GoOnAfterOneOfFormat1IsRestored) {
    for (const std::string block : {"sand", "clay"}) {
        copy_over(FIELDSTONE_FIXTURES "/version-1-history.fsw", file);
        build({"set 0,0,0 " + block});
        back_up_save(file, tuesday);
        EXPECT_EQ(stored_block(tuesday), block);
    }
}

TEST_F(Backups, GoOnAfterASaveIsRestoredFromAnEarlierOne) {
    back_up_save(file, monday);
    for (int i = 0; i < 3; ++i) {
        build({"set 0,0,0 sand"});
    }
    back_up_save(file, tuesday);
    copy_over(monday, file);
    build({"set 0,0,0 clay"});
    back_up_save(file, tuesday);
    EXPECT_EQ(stored_block(tuesday), "clay");
}

TEST_F(Backups, OfFormat1AreKnownBeforeAndAfterTheSaveIsMigrated) {
    const auto make_old_backup = [&] {
        fs::copy_file(FIELDSTONE_FIXTURES "/version-1-history.fsw", monday, fs::copy_options::overwrite_existing);
        testing::tamper_with(monday,
                             "DELETE FROM steps WHERE id > 3; UPDATE world SET value = 1 WHERE key = 'revision'");
    };
    make_old_backup();
    EXPECT_THAT(refusal(file, monday), HasSubstr("another world"));
    fs::copy_file(FIELDSTONE_FIXTURES "/version-1.fsw", tuesday);
    fs::copy_file(FIELDSTONE_FIXTURES "/version-1-history.fsw", file, fs::copy_options::overwrite_existing);
    for (int round = 0; round < 2; ++round) {
        make_old_backup();
        EXPECT_THAT(refusal(file, tuesday), HasSubstr("another world"));
        EXPECT_THAT(refusal(monday, file), HasSubstr("swapped"));
        back_up_save(file, monday);
        EXPECT_EQ(verify_save(monday).steps, verify_save(file).steps);
        build({"set 0,0,0 sand"});
    }
}

TEST_F(Backups, AreAsPrivateAsTheirSaveOrAsTheFileThatTheyReplace) {
    fs::permissions(file, static_cast<fs::perms>(0600));
    back_up_save(file, monday);
    copy_save(file, tuesday);
    EXPECT_EQ(fs::status(monday).permissions(), static_cast<fs::perms>(0600));
    EXPECT_EQ(fs::status(tuesday).permissions(), static_cast<fs::perms>(0600));
    fs::permissions(monday, static_cast<fs::perms>(0660));
    back_up_save(file, monday);
    EXPECT_EQ(fs::status(monday).permissions(), static_cast<fs::perms>(0660));
}

TEST_F(Backups, OfADamagedSaveAreMadeAndReported) {
    build({"set 0,0,0 sand"});
    testing::tamper_with(file, "UPDATE chunks SET checksum = 1");
    EXPECT_THAT(error_of([&] { back_up_save(file, monday); }), AllOf(HasSubstr("was made"), HasSubstr("chunk 0,0,0")));
    EXPECT_EQ(verify_save(monday).chunks, 1);
}

TEST_F(Backups, AndSavesShrinkOnceWhatWasRestoredHasLeftTheHistory) {
    for (const bool is_old : {false, true}) {
        if (is_old) {
            fs::copy_file(FIELDSTONE_FIXTURES "/version-1-history.fsw", file, fs::copy_options::overwrite_existing);
        }
        build({"sculpt 100,0,0:355,63,255 sand hash(x, y, z) < 0.5", "restore 100,0,0:355,63,255"});
        EXPECT_GT(fs::file_size(file), 500'000);
        {
            edit::Editor editor(Save::open_to_write(file), "player", {.undo_steps = 2});
            run(editor, {"set 0,0,0 sand", "set 1,0,0 sand"});
        }
        fs::remove(monday);
        back_up_save(file, monday);
        EXPECT_LT(fs::file_size(file), 150'000);
        EXPECT_LT(fs::file_size(monday), 150'000);
    }
}

}  // namespace
}  // namespace fieldstone::store
