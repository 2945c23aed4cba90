#pragma once

#include "game.hpp"

// Each throws `std::logic_error` with the rule that was broken.

namespace survivors {

/// What must hold after every frame.
void check_frame(Game& game);
/// What must hold once the game has been played.
void check_ending(const Score& score);

}  // namespace survivors
