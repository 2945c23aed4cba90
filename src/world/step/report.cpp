#include "world/step/match_notes.hpp"
#include "world/step/notes.hpp"
#include "world/step/pair_events.hpp"
#include "world/step/phases.hpp"
#include "world/step/write_stays.hpp"

#include <algorithm>

// The log is laid out as: the stays of the crowd, the ends, the noted contacts in time order, and then the
// contacts that are not shown.

namespace jostle::detail {
namespace {

constexpr std::uint32_t kAhead = 12;

/// Ids and tags lie in no order, so they are looked up only for the bodies that the last step did not have.
void gather_identities(WorldState& world, Range slots) {
  const std::span<const Identity> old = world.step.old_identities;
  const std::uint32_t* old_slots = world.step.old_slots.data();
  const Traits* traits = world.bodies.moving.traits.data();
  Identity* identities = world.step.identities.data();
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    if (old.empty() && slot + kAhead < slots.end)
      world.bodies.prefetch_identity(traits[slot + kAhead].handle);
    identities[slot] =
        old_slots[slot] < old.size() ? old[old_slots[slot]] : identity_of(world.bodies, traits[slot]);
  }
}

void find_contacts_of_pairs(WorldState& world) {
  StepData& step = world.step;
  for (Chunk& chunk : step.chunks()) chunk.visible_stays = chunk.hidden_stays = 0;
  step.identities.swap(step.old_identities);
  step.identities.clear();
  if (!step.pairs_report) return;
  step.identities.resize(step.starts.size());
  for_each_chunk(world, [&](Chunk& chunk, Worker&) { gather_identities(world, chunk.slots); });
  for_each_chunk(world, [&](Chunk& chunk, Worker& worker) { find_pair_contacts(world, chunk, worker); });
}

/// Returns where the ends go, and where the hidden notes do.
std::pair<std::uint32_t, std::uint32_t> lay_out_log(WorldState& world, std::uint32_t hidden_notes) {
  StepData& step = world.step;
  EventRecords& log = world.log.current;
  std::uint32_t visible = 0;
  for (Chunk& chunk : step.chunks())
    chunk.first_visible = std::exchange(visible, visible + chunk.visible_stays);
  log.visible = visible + step.ended.size() + step.sorted_notes.size() - hidden_notes;
  auto hidden = static_cast<std::uint32_t>(log.visible);
  for (Chunk& chunk : step.chunks()) chunk.first_hidden = std::exchange(hidden, hidden + chunk.hidden_stays);
  log.events.resize(std::size_t{hidden} + hidden_notes);
  log.features.resize(log.events.size());
  world.stats.collisions = log.events.size() - step.ended.size();
  return {visible, hidden};
}

void write_ends(WorldState& world, std::uint32_t record) {
  const std::span<const std::uint32_t> ended = world.step.ended;
  const EventRecords& old = world.log.previous;
  for (std::size_t i = 0; i < ended.size(); ++i, ++record) {
    if (i + kAhead < ended.size()) prefetch_all(old.events.data(), ended[i + kAhead]);
    world.log.current.features[record] = old.features[ended[i]];
    prefetch_all(world.log.current.events.data(), record + kAhead);
    CollisionEvent& event = world.log.current.events[record] = old.events[ended[i]];
    event.phase = Phase::kEnd;
    event.depth = event.time = event.approach_speed = event.impulse = 0;
    event.src_crushed = event.dst_crushed = false;
  }
}

void write_notes(WorldState& world, std::uint32_t visible, std::uint32_t hidden) {
  const std::span<const NoteEntry> notes = world.step.sorted_notes;
  EventRecords& log = world.log.current;
  for (std::size_t i = 0; i < notes.size(); ++i) {
    if (i + kAhead < notes.size()) prefetch_all(notes[i + kAhead].note, 0);
    const Note& note = *notes[i].note;
    const std::uint32_t record = notes[i].stays && !notes[i].shows_stays ? hidden++ : visible++;
    prefetch_all(log.events.data(), record + kAhead);
    log.events[record] = note.event;
    log.events[record].phase = notes[i].stays ? Phase::kStay : Phase::kBegin;
    log.features[record] = note.feature;
    if (note.entry != kNothing) world.history.records[note.entry] = record;
  }
}

}  // namespace

void report(WorldState& world) {
  world.log.turn_over();
  const EventRecords& old = world.log.previous;
  world.step.continued.assign(old.events.size(), 0);
  std::fill_n(world.step.continued.data() + old.ends.begin, old.ends.size(), 1);
  find_contacts_of_pairs(world);
  const auto [first_end, first_hidden_note] = lay_out_log(world, match_notes(world));
  const Range ends{first_end, first_end + static_cast<std::uint32_t>(world.step.ended.size())};
  world.log.current.ends = ends;
  write_ends(world, ends.begin);
  write_notes(world, ends.end, first_hidden_note);
  if (world.step.pairs_report)
    for_each_chunk(world, [&](Chunk& chunk, Worker&) { write_stays(world, chunk); });
}

}  // namespace jostle::detail
