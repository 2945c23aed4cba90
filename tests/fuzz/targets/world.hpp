#pragma once

#include <jostle/world/world.hpp>

#include "fuzz/targets/targets.hpp"

#include <vector>

namespace jostle::fuzz {

/// Gives a snapshot the size and checksum of its content, unless its reserved field is set.
void repair_snapshot(std::span<std::byte> snapshot);

/// Queries a world around a point, steps it, makes the calls that the bytes choose, and checks it throughout.
void exercise(World world, Vec2 near, Bytes calls = {});

/// The world that an input of `try_world` builds.
[[nodiscard]] std::vector<std::byte> snapshot_after(Bytes calls, bool rigid_too = false);

}  // namespace jostle::fuzz
