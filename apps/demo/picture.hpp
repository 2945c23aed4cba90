#pragma once

#include "viewer/camera.hpp"
#include "viewer/frame.hpp"
#include "workloads/shows.hpp"

#include <array>

namespace jostle::cli {

inline constexpr Color kDemoBackground{24, 28, 42};
inline constexpr Color kDemoStatic{84, 110, 96};
inline constexpr Color kDemoKinematic{70, 160, 255};
inline constexpr Color kDemoDynamic{232, 160, 72};
inline constexpr Color kDemoEdge{122, 76, 30};
inline constexpr Color kDemoAsleep{130, 130, 160};
inline constexpr Color kDemoJoint{245, 245, 245};
inline constexpr Color kDemoContact{235, 0, 140};
inline constexpr std::array kDemoPalette{kDemoBackground, kDemoStatic, kDemoKinematic, kDemoDynamic,
                                         kDemoEdge,       kDemoAsleep, kDemoJoint,     kDemoContact};

/// A camera that shows all of the scene's view on a screen of this size.
[[nodiscard]] Camera camera_for(const workloads::Show& show, Vec2 screen);
/// Keeps the star in the middle from side to side, if the scene asks for that.
void follow_star(const workloads::Show& show, Camera& camera);
/// Draws through `World::debug_draw`.
void draw_show(const workloads::Show& show, const Camera& camera, bool contacts, Frame& frame);

}  // namespace jostle::cli
