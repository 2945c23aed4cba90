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

bool is_moderate(float value) { return std::abs(value) < 1e30F; }

/// Reads a list, and gives it the zeros that the solver expects after it.
template <class Value>
void read_padded(ByteReader& in, Buffer<Value>& list, std::size_t zeros) {
  in.get_list(list);
  for (std::size_t i = 0; i < zeros; ++i) list.push_back(0);
}

void check_history(const ContactHistory& history, const WorldState& world) {
  const std::size_t entries = history.others.size() - ContactHistory::kPadding;
  require(!history.starts.empty() && history.starts[0] == 0 &&
              history.starts[history.slot_count()] == entries &&
              std::is_sorted(history.starts.begin(), history.starts.end()) &&
              history.slot_count() <= world.bodies.held_slots(),
          "the contacts do not match the bodies");
  require(history.pushes.size() == entries + 1 &&
              (history.drags.size() == 1 || history.drags.size() == entries + 1) &&
              (history.records.empty() || history.records.size() == entries),
          "the lists of contacts differ in length");
  const auto in_log = [&](std::uint32_t record) {
    return record == kNothing || record < world.log.current.events.size();
  };
  const auto is_sound = [](const WallPush& wall) {
    return is_moderate(wall.push) && is_moderate(wall.drag) && is_moderate(wall.normal_x + wall.normal_y);
  };
  require(std::ranges::all_of(history.pushes, is_moderate) &&
              std::ranges::all_of(history.drags, is_moderate) &&
              std::ranges::all_of(history.records, in_log) && std::ranges::all_of(history.walls, is_sound) &&
              std::ranges::is_sorted(history.walls, {}, &WallPush::slot),
          "a contact has a value out of range");
  require(history.dt >= 0 && history.dt <= history.longest_dt && history.longest_dt <= limits::kMaxStep,
          "the last step's duration is out of range");
}

}  // namespace

void write_contacts(const WorldState& world, ByteWriter& out) {
  const EventRecords& log = world.log.current;
  out.put(static_cast<std::uint32_t>(log.events.size()));
  for (std::size_t i = 0; i < log.events.size(); ++i) write_event(log.events[i], log.features[i], out);
  out.put(static_cast<std::uint32_t>(log.visible), std::uint64_t{world.stats.candidates},
          std::uint64_t{world.stats.collisions});

  const ContactHistory& history = world.history;
  out.put(history.dt, history.longest_dt);
  out.put_list<std::uint32_t>(history.starts);
  out.put_list<std::uint32_t>({history.others.data(), history.others.size() - ContactHistory::kPadding});
  out.put_list<float>({history.pushes.data(), history.pushes.size() - 1});
  out.put_list<float>({history.drags.data(), history.drags.size() - 1});
  out.put_list<std::uint32_t>(history.records);
  out.put_list<WallPush>(history.walls);
}

void read_contacts(ByteReader& in, WorldState& world) {
  EventRecords& log = world.log.current;
  const std::uint32_t count = in.get_count(kEventSize);
  log.events.reserve(count);
  for (std::uint32_t i = 0; i < count; ++i) read_event(in, world.bodies.handle_count(), log);
  log.visible = in.get<std::uint32_t>();
  require(log.visible <= count, "there are fewer events than are shown");
  world.stats = {in.get<std::uint64_t>(), in.get<std::uint64_t>()};

  ContactHistory& history = world.history;
  history.dt = in.get<double>();
  history.longest_dt = in.get<double>();
  in.get_list(history.starts);
  read_padded(in, history.others, ContactHistory::kPadding);
  read_padded(in, history.pushes, 1);
  read_padded(in, history.drags, 1);
  in.get_list(history.records);
  in.get_list(history.walls);
  check_history(history, world);
  history.largest_push = std::ranges::max(std::span<const float>(history.pushes));
}

}  // namespace jostle::detail
