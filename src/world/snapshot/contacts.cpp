#include "world/narrow_phase/touching_pair.hpp"
#include "world/snapshot/sections.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {
namespace {

constexpr unsigned kSrcCrushed = 1;
constexpr unsigned kDstCrushed = 2;
constexpr unsigned kHasCell = 4;
constexpr std::size_t kEventSize = 110;

void write_event(const CollisionEvent& event, std::uint8_t feature, ByteWriter& out) {
  const unsigned bits = (event.src_crushed ? kSrcCrushed : 0) | (event.dst_crushed ? kDstCrushed : 0) |
                        (event.cell ? kHasCell : 0);
  out.put(event.src, event.dst, event.src_tag, event.dst_tag, event.normal, event.point, event.depth,
          event.time, event.approach_speed, event.impulse, event.cell.value_or(Cell{}), event.side,
          event.phase, static_cast<std::uint8_t>(event.src_layer), static_cast<std::uint8_t>(event.dst_layer),
          static_cast<std::uint8_t>(bits), feature);
}

void read_event(ByteReader& in, std::uint32_t handle_count, EventRecords& log) {
  CollisionEvent event{in.get<BodyId>(), in.get<BodyId>(), in.get<std::uint64_t>(), in.get<std::uint64_t>(),
                       in.get<Vec2>(),   in.get<Vec2>(),   in.get<double>(),        in.get<double>(),
                       in.get<double>(), in.get<double>(), in.get<Cell>()};
  event.side = in.get<Side>();
  event.phase = in.get<Phase>();
  const auto [src_layer, dst_layer, bits, feature] = in.get<std::array<std::uint8_t, 4>>();
  event.src_layer = src_layer;
  event.dst_layer = dst_layer;
  event.src_crushed = (bits & kSrcCrushed) != 0;
  event.dst_crushed = (bits & kDstCrushed) != 0;
  if ((bits & kHasCell) == 0) event.cell.reset();
  require(std::max(event.src.index, event.dst.index) < handle_count && event.side <= Side::kRight &&
              event.phase <= Phase::kEnd && std::max(event.src_layer, event.dst_layer) < kLayerCount &&
              feature <= kWholePair && event.src.index != event.dst.index &&
              is_possible_contact(event.normal, event.point, event.depth) && event.time >= 0 &&
              event.time <= 1 && event.approach_speed >= 0 &&
              std::isfinite(event.approach_speed + event.impulse),
          "an event has a value out of range");
  log.events.push_back(event);
  log.features.push_back(feature);
}

/// Whether the solver can add up many such values without overflow.
bool is_moderate(float value) {
  constexpr float kMost = 1e30F;
  return std::abs(value) < kMost;
}

/// Reads a list, and gives it the zeros that the solver expects after it.
template <class Value>
void read_padded(ByteReader& in, Buffer<Value>& list, std::size_t zeros) {
  in.get_list(list);
  for (std::size_t i = 0; i < zeros; ++i) list.push_back(0);
}

void check_cache(const ContactCache& cache, const WorldData& world) {
  const std::size_t entries = cache.others.size() - ContactCache::kPadding;
  require(!cache.starts.empty() && cache.starts[0] == 0 && cache.starts[cache.slot_count()] == entries &&
              std::is_sorted(cache.starts.begin(), cache.starts.end()) &&
              cache.slot_count() <= world.bodies.held_slots() &&
              std::ranges::all_of(std::span(cache.others).first(entries),
                                  [&](std::uint32_t slot) { return slot < cache.slot_count(); }),
          "the contacts do not match the bodies");
  require(cache.normal_impulses.size() == entries + 1 &&
              (cache.tangent_impulses.size() == 1 || cache.tangent_impulses.size() == entries + 1) &&
              (cache.events.empty() || cache.events.size() == entries),
          "the lists of contacts differ in length");
  const auto in_log = [&](std::uint32_t record) {
    return record == kNothing || record < world.log.current.events.size();
  };
  const auto is_sound = [](const CachedWall& wall) {
    return is_moderate(wall.normal_impulse) && is_moderate(wall.tangent_impulse) &&
           is_moderate(wall.normal_x + wall.normal_y);
  };
  require(std::ranges::all_of(cache.normal_impulses, is_moderate) &&
              std::ranges::all_of(cache.tangent_impulses, is_moderate) &&
              std::ranges::all_of(cache.events, in_log) && std::ranges::all_of(cache.walls, is_sound) &&
              std::ranges::is_sorted(cache.walls, {}, &CachedWall::slot),
          "a contact has a value out of range");
  require(cache.dt >= 0 && cache.dt <= cache.longest_dt && cache.longest_dt <= limits::kMaxStep,
          "the last step's duration is out of range");
}

}  // namespace

void write_contacts(const WorldData& world, ByteWriter& out) {
  const EventRecords& log = world.log.current;
  out.put(static_cast<std::uint32_t>(log.events.size()));
  for (std::size_t i = 0; i < log.events.size(); ++i) write_event(log.events[i], log.features[i], out);
  out.put(static_cast<std::uint32_t>(log.visible), std::uint64_t{world.stats.candidates},
          std::uint64_t{world.stats.collisions});

  const ContactCache& cache = world.contacts;
  out.put(cache.dt, cache.longest_dt);
  out.put_list<std::uint32_t>(cache.starts);
  out.put_list<std::uint32_t>({cache.others.data(), cache.others.size() - ContactCache::kPadding});
  out.put_list<float>({cache.normal_impulses.data(), cache.normal_impulses.size() - 1});
  out.put_list<float>({cache.tangent_impulses.data(), cache.tangent_impulses.size() - 1});
  out.put_list<std::uint32_t>(cache.events);
  out.put_list<CachedWall>(cache.walls);
}

void read_contacts(ByteReader& in, WorldData& world) {
  EventRecords& log = world.log.current;
  const std::uint32_t count = in.get_count(kEventSize);
  log.events.reserve(count);
  for (std::uint32_t i = 0; i < count; ++i) read_event(in, world.bodies.handle_count(), log);
  log.visible = in.get<std::uint32_t>();
  require(log.visible <= count, "there are fewer events than are shown");
  world.stats = {static_cast<std::size_t>(in.get<std::uint64_t>()),
                 static_cast<std::size_t>(in.get<std::uint64_t>())};

  ContactCache& cache = world.contacts;
  cache.dt = in.get<double>();
  cache.longest_dt = in.get<double>();
  in.get_list(cache.starts);
  read_padded(in, cache.others, ContactCache::kPadding);
  read_padded(in, cache.normal_impulses, 1);
  read_padded(in, cache.tangent_impulses, 1);
  in.get_list(cache.events);
  in.get_list(cache.walls);
  check_cache(cache, world);
  cache.largest_impulse = std::ranges::max(std::span<const float>(cache.normal_impulses));
}

}  // namespace jostle::detail
