#pragma once

// A save that several players build in, and a slow, obvious model of what it should then hold.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "store/save_folder.h"
#include "support/errors.h"
#include "support/random.h"
#include "support/saves.h"
#include "support/temporary_folder.h"

namespace fieldstone::edit {

/// It crosses four chunks.
inline constexpr Box plot{{-3, 0, -3}, {2, 3, 2}};

inline Recipe layered_recipe() {
    return Recipe::parse("version = 1\nparams.level = { value = 2, min = 0, max = 4 }\nterrain.solid = 'y < level'");
}

/// Keeps nothing but the list of steps, and plays all that stand whenever it is asked.
class PlainReplay {
public:
    struct Step {
        std::string player;
        Operation command;
        int level = 0;  ///< when it was made, which decides the generated blocks that it replaces
        bool is_undone = false;
        bool has_settled = false;
    };

    struct State {
        std::map<std::array<int, 3>, Block> built;
        int level = 2;
        std::int64_t seed = layered_recipe().seed();

        [[nodiscard]] Block at(BlockPos p, int with_level) const {
            const auto found = built.find({p.x, p.y, p.z});
            return found != built.end() ? found->second : Block::named(p.y < with_level ? "stone" : "air");
        }
    };

    explicit PlainReplay(std::size_t undo_steps) : undo_steps_(undo_steps) {}

    /// Returns whether it is possible.
    bool apply(const std::string& player, const Operation& command) {
        const auto own = [&](bool is_undone) {
            return [&, is_undone](const Step& it) {
                return it.player == player && !it.has_settled && it.is_undone == is_undone;
            };
        };
        if (std::holds_alternative<Undo>(command)) {
            const auto last = std::find_if(steps_.rbegin(), steps_.rend(), own(false));
            return last != steps_.rend() && (last->is_undone = true);
        }
        if (std::holds_alternative<Redo>(command)) {
            const auto first = std::ranges::find_if(steps_, own(true));
            return first != steps_.end() && std::exchange(first->is_undone, false);
        }
        std::erase_if(steps_, own(true));
        steps_.push_back({player, command, state().level});
        if (static_cast<std::size_t>(std::ranges::count_if(steps_, own(false))) > undo_steps_) {
            std::ranges::find_if(steps_, own(false))->has_settled = true;
        }
        return true;
    }

    /// Returns how many steps stood.
    std::ptrdiff_t roll_back(const std::string& player) {
        const auto done = std::ranges::count_if(steps_, [&](auto& it) { return it.player == player && !it.is_undone; });
        std::erase_if(steps_, [&](const Step& it) { return it.player == player; });
        return done;
    }

    void expect_same_as(const store::Save& save) const {
        const State expected = state();
        EXPECT_EQ(save.recipe().seed(), expected.seed);
        EXPECT_EQ(save.recipe().parameters()[0].value, expected.level);
        State found{.level = 0};
        terrain::for_each_block(
            *Terrain(save.recipe()).compiled(), plot,
            [&](BlockPos p, Block block) {
                found.built.emplace(std::array{p.x, p.y, p.z}, block);
            },
            &save);
        int differences = 0;
        for_each_position(plot,
                          [&](BlockPos p) { differences += found.at(p, 0) == expected.at(p, expected.level) ? 0 : 1; });
        EXPECT_EQ(differences, 0);
    }

private:
    static void play(const Step& step, State& state) {
        if (const auto* const fill = std::get_if<Fill>(&step.command)) {
            for_each_position(fill->box, [&](BlockPos p) { state.built[{p.x, p.y, p.z}] = fill->paint.block(); });
        } else if (const auto* const restore = std::get_if<Restore>(&step.command)) {
            for_each_position(restore->box, [&](BlockPos p) { state.built.erase({p.x, p.y, p.z}); });
        } else if (const auto* const replace = std::get_if<Replace>(&step.command)) {
            for_each_position(replace->box, [&](BlockPos p) {
                if (replace->from.matches(state.at(p, step.level))) {
                    state.built[{p.x, p.y, p.z}] = replace->to.block();
                }
            });
        } else if (const auto* const seed = std::get_if<SetSeed>(&step.command)) {
            state.seed = seed->seed;
        } else {
            state.level = std::stoi(std::get<SetParameter>(step.command).value);
        }
    }

    [[nodiscard]] State state() const {
        State state;
        for (const Step& step : steps_) {
            if (!step.is_undone) {
                play(step, state);
            }
        }
        return state;
    }

    std::size_t undo_steps_;
    std::vector<Step> steps_;
};

inline std::string random_line(testing::Random& random, bool changes_recipe) {
    const auto cell = [&] { return BlockPos{random.integer(-3, 2), random.integer(0, 3), random.integer(-3, 2)}; };
    const auto block = [&] { return random.pick(std::array{"stone", "air", "sand"}); };
    const BlockPos corner = cell();
    const std::string box = to_text(Box::between(corner, cell()));
    const char* const first = block();
    const std::array lines{fmt::format("set {} {}", to_text(corner), first),
                           fmt::format("fill {} {}", box, first),
                           fmt::format("fill {} {}", box, first),
                           fmt::format("replace {} {} {}", box, first, block()),
                           "restore " + box,
                           std::string("undo"),
                           std::string("undo"),
                           std::string("redo"),
                           fmt::format("seed {}", corner.y),
                           fmt::format("param level {}", corner.y)};
    return random.pick(std::span(lines).first(changes_recipe ? lines.size() : lines.size() - 2));
}

class Rollback : public ::testing::Test {
protected:
    Rollback() { store::create_save(file, layered_recipe()); }

    std::string as(const std::string& player, std::initializer_list<std::string_view> lines) const {
        Editor editor(save(), player, options);
        return testing::run(editor, lines);
    }

    [[nodiscard]] std::string roll_back(const std::string& player) const {
        Progress progress;
        Editor editor(save(), player, options);
        return editor.roll_back(progress).text;
    }

    const std::shared_ptr<store::Save>& save() const { return open ? open : open = store::Save::open_to_write(file); }

    testing::TemporaryFolder folder;
    std::string file = folder / "a.fsw";
    EditorOptions options{.threads = 1};
    mutable std::shared_ptr<store::Save> open;
};

}  // namespace fieldstone::edit
