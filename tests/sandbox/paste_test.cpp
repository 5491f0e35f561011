#include <set>

#include <gmock/gmock.h>

#include "formats/model_file.h"
#include "sandbox/in_the_sandbox.h"
#include "support/model_files.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::sandbox {
namespace {

using ::testing::HasSubstr;

/// The surface of a mesh, whichever way its faces are merged: the area and the first moments of each material's faces
/// in each plane.
using SurfaceMoments = std::map<std::tuple<std::string, std::uint32_t, int, long>, std::array<long, 4>>;

SurfaceMoments surface_moments(const std::vector<MeshPart>& parts, const glm::mat4& transform = glm::mat4(1)) {
    SurfaceMoments moments;
    for (const MeshPart& part : parts) {
        for (std::size_t i = 0; i < part.indices.size(); i += 3) {
            const auto corner = [&](std::size_t which) {  // in sixteenths, so that all is whole
                return glm::dvec3(transform * glm::vec4(part.vertices[part.indices[i + which]].position, 1)) * 16.0;
            };
            const glm::dvec3 across = glm::abs(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
            const int axis = static_cast<int>(across.y > 0) + 2 * static_cast<int>(across.z > 0);
            const glm::dvec4 moment = glm::dvec4(corner(0) + corner(1) + corner(2), 1) * glm::length(across);
            auto& sum = moments[{part.name, part.vertices[part.indices[i]].colour, axis, std::lround(corner(0)[axis])}];
            for (int k = 0; k < 4; ++k) {
                sum[k] += std::lround(moment[k]);
            }
        }
    }
    return moments;
}

class LivePaste : public InTheSandbox {
protected:
    /// The clipboard has no symmetry, and a margin of air.
    void SetUp() override {
        start(Recipe::parse(lawn("0")));
        look({0, -45});
        for (const char* const line : {"fill 100,0,0:102,0,0 bricks", "set 100,1,0 #ff0000",
                                       "set 100,0,1 bricks_stairs[facing=east]", "copy 100,0,0:103,1,2"}) {
            sandbox->site().run(line);
        }
    }

    void look(Look look) {
        sandbox->gameplay().restart({.body = {.feet = {0.5, 8, 0.5}}, .look = look, .is_flying = true});
        settle();
    }

    std::string start_pasting() {
        return answer_to([&] { act(Action::Kind::paste); });
    }

    std::string place() {
        return answer_to([&] { placer().confirm(); });
    }

    Placer& placer() { return sandbox->builder().placer(); }
    KeptClipboards& kept() { return sandbox->builder().clipboards(); }
    Box box() { return placer().box().value_or(Box()); }
    std::uint64_t hash() { return census_of(sandbox->site().region({{-30, -5, -30}, {30, 15, 30}})).hash; }
};

TEST_F(LivePaste, TheGhostIsWhatIsPlacedForEveryTurnAndMirror) {
    std::set<SurfaceMoments> shapes;
    for (int way = 0; way < 16; ++way) {
        start_pasting();
        if ((way & 4) != 0) {
            placer().mirror();
        }
        act(Action::Kind::scroll_slots, way % 4);
        if ((way & 8) != 0) {
            placer().mirror();
        }
        const Ghost ghost = sandbox->ghost_meshes().at(0);
        const Box landing = box();
        ASSERT_EQ(ghost.position, corner_of(landing.min));
        ASSERT_EQ(place(), "paste: 5 blocks");
        const SurfaceMoments shown = surface_moments(*ghost.mesh, ghost.transform);
        EXPECT_EQ(shown, surface_moments(mesh_of(sandbox->site().region(landing)))) << way;
        shapes.insert(shown);
        run("undo");
    }
    EXPECT_EQ(shapes.size(), 8);
}

TEST_F(LivePaste, MirroringSwapsLeftAndRightAsThePlayerSeesThem) {
    start_pasting();
    placer().turn();  // the red block is then on the right, at the far side
    placer().mirror();
    const Box landing = box();
    place();
    EXPECT_EQ(name_at(landing.min + glm::ivec3(0, 1, 0)), "#ff0000");
}

TEST_F(LivePaste, AMillionBlocksMoveTurnAndMirrorWithoutRemeshing) {
    sandbox->site().run("copy 0,-99,0:99,0,99");
    start_pasting();
    const GhostMesh mesh = sandbox->ghost_meshes().at(0).mesh;
    const auto jobs = sandbox->world().stats().jobs_ever;
    for (int step = 0; step < 20; ++step) {
        const Box before = box();
        placer().move(Placer::Direction::back, 3);
        placer().turn();
        placer().mirror();
        frame();
        EXPECT_NE(box(), before);
        EXPECT_EQ(sandbox->ghost_meshes().at(0).mesh, mesh);
    }
    placer().dismiss();
    settle();
    EXPECT_EQ(sandbox->world().stats().jobs_ever, jobs);
}

TEST_F(LivePaste, TheGhostFollowsTheAimUntilItIsNudged) {
    start_pasting();
    const Box first = box();
    look({90, -45});
    EXPECT_GT(box().min.x, first.min.x + 5);
    frame({.pointer = glm::dvec3(-1, -1, 0)});
    EXPECT_LT(box().min.x, first.min.x - 5);

    placer().move(Placer::Direction::up, 1);
    const Box nudged = box();
    look({0, -45});
    EXPECT_EQ(box(), nudged);
    act(Action::Kind::place_block);
    EXPECT_EQ(box(), first);

    placer().set_far_aim([](const Ray&) { return BlockPos{0, 40, -900}; });
    look({0, 5});
    EXPECT_TRUE(box().contains({0, 41, -900}));
}

TEST_F(LivePaste, AClickThatIsHeldPlacesOnceBreaksNothingAndIsOneStep) {
    const std::uint64_t before = hash();
    sandbox->gameplay().restart({.body = {.feet = {0.5, 1, 0.5}}, .look = {0, -40}, .is_flying = true});
    start_pasting();
    for (int frames = 0; frames < 60; ++frames) {
        frames % 13 == 0 ? act(Action::Kind::break_block) : frame();
    }
    sandbox->builder().finish();
    EXPECT_NE(hash(), before);
    EXPECT_EQ(run("undo"), "undo: paste");
    EXPECT_EQ(hash(), before);
}

TEST_F(LivePaste, ATapMovesTheGhostAndPlacesNothing) {
    start_pasting();
    frame({.events = {{.kind = Action::Kind::break_block, .aim = glm::dvec3(1, -1, 0)}}});
    frame();
    EXPECT_GT(box().min.x, 5);
}

TEST_F(LivePaste, ItWaitsForACopyAndPlacesWhatItShowsAfterAnother) {
    sandbox->site().submit("copy 100,1,0:100,1,0", [](const CommandResult&) {});
    start_pasting();
    const Box landing = box();
    EXPECT_EQ(landing.min, landing.max);
    run("copy 0,-9,0:5,-1,5");
    EXPECT_THAT(place(), HasSubstr("1 block"));
    EXPECT_EQ(name_at(landing.min), "#ff0000");
}

TEST_F(LivePaste, AirThatClearsTheWorldShowsAsBlocks) {
    run("clipboard paste");
    placer().move(Placer::Direction::down, 2);
    placer().toggle_air();
    settle();
    const BlockPos corner = box().max;
    EXPECT_TRUE(sandbox->ghost_meshes().empty());
    EXPECT_EQ(name_at(corner), "air");
    placer().toggle_air();
    settle();
    EXPECT_EQ(name_at(corner), "stone");
    placer().toggle_air();
    EXPECT_EQ(place(), "paste: 24 blocks");
    EXPECT_EQ(name_at(corner), "air");
}

TEST_F(LivePaste, AModelThatIsTooIntricateHasNoGhost) {
    std::vector<Block> chequers(std::size_t{61} * 61 * 61, blocks::air);
    for (std::size_t i = 0; i < chequers.size(); i += 2) {
        chequers[i] = blocks::stone;
    }
    sandbox->site().write_blocks({{200, 0, 0}, {260, 60, 60}}, chequers);
    sandbox->site().run("copy 200,0,0:260,60,60");
    start_pasting();
    EXPECT_TRUE(placer().box());
    EXPECT_FALSE(placer().ghost());
}

TEST_F(LivePaste, AKeptClipboardIsListedWithAThumbnailAndPastedInAnotherWorld) {
    EXPECT_EQ(answer_to([&] { kept().keep(); }), "clipboard: kept as 'Clipboard 1'");
    answer_to([&] { kept().rename("Clipboard 1", "corner"); });
    EXPECT_THAT(run("clipboard save Corner"), HasSubstr("already"));
    write_file(store::user_clipboards_folder() / "torn.fsclip", "FSCLIP\r\n");

    start(Recipe::parse(lawn("0")));
    look({0, -45});
    EXPECT_THAT(start_pasting(), HasSubstr("nothing to paste"));
    kept().refresh();
    run_until([&] { return !kept().is_busy(); });
    ASSERT_EQ(kept().list().size(), 2);
    EXPECT_NE(std::ranges::find(kept().list(), "torn", &store::KeptClipboard::name)->fault, "");
    const store::ClipboardHead head = std::ranges::find(kept().list(), "corner", &store::KeptClipboard::name)->head;
    EXPECT_EQ(head.size, glm::ivec3(4, 2, 3));
    EXPECT_EQ(head.thumbnail.at(0, 0).a, 0);
    EXPECT_GT(std::ranges::count(head.thumbnail.pixels, glm::u8vec4(255, 0, 0, 255)), 100);

    EXPECT_THAT(run("clipboard load corner"), HasSubstr("paste: move"));
    EXPECT_EQ(place(), "paste: 5 blocks");
    answer_to([&] { kept().remove("torn"); });
    EXPECT_EQ(kept().list().size(), 1);
}

TEST_F(LivePaste, AKeptClipboardHasMinecraftsOwnBlocks) {
    const std::string original = "minecraft:observer[facing=up,powered=true]";
    write_file(home / "a.schem", testing::nbt::sponge(2, {1, 1, 1}, {{original, 0}}, {0}));
    sandbox->site().set_clipboard(BlockModel(home / "a.schem"));
    kept().keep("observer");
    sandbox->flush();
    sandbox->site().run("copy 0,0,0:0,0,0");
    run("clipboard load observer");
    const Box landing = box();
    place();
    export_region(sandbox->site().region(landing), home / "b.schem");
    const auto block_in = [&](const char* file) {
        const formats::Model model = formats::load_model(home / file);
        return imported_parts(model.chunks.begin()->second->at(local_of(model.box.min))).state;
    };
    EXPECT_EQ(block_in("b.schem"), block_in("a.schem"));
    EXPECT_THAT(block_in("b.schem"), HasSubstr("observer"));
}

}  // namespace
}  // namespace fieldstone::sandbox
