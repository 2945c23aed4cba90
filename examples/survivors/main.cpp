// Plays 15 seconds of a survivors-style game without a window. Usage: survivors [grid|quadtree]

#include "checks.hpp"
#include "game.hpp"

#include <cstdlib>
#include <exception>
#include <iostream>
#include <string_view>

namespace survivors {
namespace {

void play(Game& game) {
  constexpr int kFramesASecond = 25;
  for (int frame = 0; frame < 15 * kFramesASecond; ++frame) {
    // A game with a window would pass the real time, and draw after this.
    game.scene().update(1.0 / kFramesASecond);
    check_frame(game);
  }
  game.scene().find("player")->set_active(false);
  game.scene().step();
  check_ending(game.score());
}

void print_summary(Game& game) {
  const Score& score = game.score();
  std::cout << "steps: " << game.scene().steps() << '\n'
            << "zombies: " << score.zombies_spawned << " spawned, " << score.zombies_killed << " killed\n"
            << "bullets: " << score.bullets_fired << " fired, " << score.boss_wounds << " in the boss, "
            << score.bullets_in_walls << " in walls\n"
            << "player: " << score.gems_collected << " gems, " << score.bites_begun << " bites\n"
            << "state: " << std::hex << game.scene().world().hash() << '\n';
}

}  // namespace
}  // namespace survivors

int main(int argc, char** argv) {
  const std::string_view index = argc > 1 ? argv[1] : "grid";
  if (argc > 2 || (index != "grid" && index != "quadtree")) {
    std::cerr << "Usage: survivors [grid|quadtree]\n";
    return 2;
  }
  try {
    survivors::Game game(index == "grid" ? jostle::Index::kGrid : jostle::Index::kQuadtree);
    survivors::play(game);
    survivors::print_summary(game);
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::cerr << "survivors: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
