#pragma once

#include "world/snapshot/bytes.hpp"
#include "world/snapshot/world_data.hpp"

// The sections of a snapshot, as docs/snapshots.md lays them out. The readers fill a new world, and check all
// that a step relies on: a checksum only shows that the bytes are as someone wrote them.

namespace jostle::detail {

/// Whether an event or a character's hit could have these. A later event may repeat them.
[[nodiscard]] inline bool is_possible_contact(Vec2 normal, Vec2 point, double depth) {
  return std::abs(length_squared(normal) - 1) < 1e-4 && std::isfinite(length_squared(point) + depth) &&
         depth >= 0;
}

void write_bodies(const WorldData& world, ByteWriter& out);
void read_bodies(ByteReader& in, WorldData& world);

void write_characters(const WorldData& world, ByteWriter& out);
void read_characters(ByteReader& in, WorldData& world);

void write_contacts(const WorldData& world, ByteWriter& out);
void read_contacts(ByteReader& in, WorldData& world);

}  // namespace jostle::detail
