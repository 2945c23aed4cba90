#pragma once

#include "world/snapshot/bytes.hpp"
#include "world/world_state.hpp"

// The sections of a snapshot, as docs/snapshots.md lays them out. The readers fill a new world, and check all
// that a step relies on: a checksum only shows that the bytes are as someone wrote them.

namespace jostle::detail {

void write_bodies(const WorldState& world, ByteWriter& out);
void read_bodies(ByteReader& in, WorldState& world);

void write_characters(const WorldState& world, ByteWriter& out);
void read_characters(ByteReader& in, WorldState& world);

void write_contacts(const WorldState& world, ByteWriter& out);
void read_contacts(ByteReader& in, WorldState& world);

}  // namespace jostle::detail
