#pragma once

#include "viewer/color.hpp"

#include <array>

namespace jostle::cli {

inline constexpr Color kStreetColor{252, 251, 247};
inline constexpr Color kBuildingColor{205, 194, 180};
inline constexpr Color kDestroyedColor{222, 110, 100};
inline constexpr Color kHumanColor{0, 0, 0};
inline constexpr Color kBittenColor{235, 160, 0};
inline constexpr Color kZombieColor{20, 175, 45};
inline constexpr Color kSafeColor{70, 140, 235};  ///< The immune, and the exits.
inline constexpr Color kEscapedColor{150, 70, 180};

/// From early to late. It grows steadily lighter, so it reads in grey too.
inline constexpr std::array<Color, 5> kTimeColors{
    {{20, 15, 110}, {115, 25, 160}, {200, 65, 120}, {245, 140, 55}, {240, 205, 30}}};

}  // namespace jostle::cli
