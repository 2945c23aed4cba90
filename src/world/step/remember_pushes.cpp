#include "world/step/remember_pushes.hpp"

namespace jostle::detail {
namespace {

/// A dying push would pass through the denormal floats, which some processors are very slow at. Adding
/// and subtracting rounds it to 0 first, without a branch.
float flushed(float value) { return (value + 1e-25F) - 1e-25F; }

}  // namespace

void remember_pairs(const StepData& step, Chunk& chunk, ContactHistory& history) {
  const std::uint32_t* lanes = step.lanes.data() + chunk.first_entry;
  const ContactBatch* contacts = step.solver.contacts.data();
  std::uint32_t* ends = history.starts.data() + 1;
  std::fill(ends + chunk.slots.begin, ends + chunk.slots.end, chunk.first_entry);
  std::uint32_t* others = history.others.data();
  float* pushes = history.pushes.data();
  float largest = 0;
  std::uint32_t entry = chunk.first_entry;
  for (const auto [a, b] : chunk.pairs) {
    const std::uint32_t lane = *lanes++;
    others[entry] = b;
    const float push = lane == kNothing ? 0 : flushed(contacts[lane / kBatchSize].push[lane % kBatchSize]);
    pushes[entry] = push;
    largest = std::max(largest, push);
    ends[a] = ++entry;
  }
  chunk.largest_push = largest;
  // A body with no pairs ends where the one before it does.
  std::uint32_t latest = 0;
  for (std::uint32_t& end : std::span(ends + chunk.slots.begin, chunk.slots.size()))
    end = latest = std::max(latest, end);
  for (entry = chunk.first_entry; step.census.rubs && entry < chunk.first_entry + chunk.pairs.size();
       ++entry) {
    const std::uint32_t lane = step.lanes[entry];
    history.drags[entry] =
        lane == kNothing ? 0 : flushed(step.solver.frictions[lane / kBatchSize].drag[lane % kBatchSize]);
  }
}

void remember_walls(const Chunk& chunk, ContactHistory& history) {
  for (std::size_t i = 0; i < chunk.wall_contacts.size(); ++i) {
    const WallContact& contact = chunk.wall_contacts[i];
    if (flushed(contact.push) == 0) continue;
    history.walls.push_back({contact.slot, chunk.walls[i].obstacle.owner->handle, contact.normal_x,
                             contact.normal_y, contact.push, flushed(contact.drag)});
  }
}

}  // namespace jostle::detail
