#include "outbreak/placement.hpp"

#include <jostle/core/error.hpp>

#include "outbreak/streams.hpp"
#include "outbreak/streets.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <unordered_set>
#include <utility>

// The streets are cut into slots that hold one agent each. That rules out overlap without any test, and tells
// at once whether everyone fits.

namespace jostle::outbreak {
namespace {

// A row and a column among all the slots of the map.
using Slot = std::pair<std::uint64_t, std::uint64_t>;

struct Span {
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  [[nodiscard]] std::uint64_t size() const { return end > first ? end - first : 0; }
  [[nodiscard]] bool holds(std::uint64_t slot) const { return slot >= first && slot < end; }
};

// The slots along one axis.
struct Axis {
  Axis(double cell_size, double width)
      // The upper bound keeps the number of slots in a city within 64 bits.
      : per_cell(static_cast<std::uint64_t>(std::clamp(cell_size / width, 1.0, 0x1p17))),
        slot_size(cell_size / static_cast<double>(per_cell)) {}

  // Those whose centres lie between two distances from the origin.
  [[nodiscard]] Span between(double low, double high) const {
    return {static_cast<std::uint64_t>(std::round(low / slot_size)),
            static_cast<std::uint64_t>(std::round(high / slot_size))};
  }
  [[nodiscard]] Span in_cells(Span span, int first, int end) const {
    return {std::max(span.first, static_cast<std::uint64_t>(first) * per_cell),
            std::min(span.end, static_cast<std::uint64_t>(end) * per_cell)};
  }

  std::uint64_t per_cell;
  double slot_size;
};

// The free slots in one part of the map.
class Area {
 public:
  Area(const Streets& streets, Vec2 map_size, const Aabb& part, double width)
      : streets_(streets),
        x_(streets.grid.cell_size.x, width),
        y_(streets.grid.cell_size.y, width),
        columns_(x_.between(part.min.x * map_size.x, part.max.x * map_size.x)),
        rows_(y_.between(part.min.y * map_size.y, part.max.y * map_size.y)) {
    for_each_block([&](Span rows, Span columns) { size_ += rows.size() * columns.size(); });
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] bool holds(Slot slot) const { return rows_.holds(slot.first) && columns_.holds(slot.second); }

  [[nodiscard]] Aabb box_of(Slot slot) const {
    const Vec2 corner = streets_.grid.origin + Vec2{static_cast<double>(slot.second) * x_.slot_size,
                                                    static_cast<double>(slot.first) * y_.slot_size};
    return {corner, corner + Vec2{x_.slot_size, y_.slot_size}};
  }

  // `count` different slots, in order.
  std::vector<Slot> choose(std::size_t count, Random& random) const {
    const std::vector<std::uint64_t> ranks = choose_ranks(count, random);
    std::vector<Slot> slots;
    std::uint64_t passed = 0;
    for_each_block([&](Span rows, Span columns) {
      if (columns.end <= columns.first) return;
      const std::uint64_t here = rows.size() * columns.size();
      while (slots.size() < count && ranks[slots.size()] < passed + here) {
        const std::uint64_t rank = ranks[slots.size()] - passed;
        slots.emplace_back(rows.first + rank / columns.size(), columns.first + rank % columns.size());
      }
      passed += here;
    });
    std::sort(slots.begin(), slots.end());
    return slots;
  }

 private:
  template <class Visit>
  void for_each_block(const Visit& visit) const {
    streets_.for_each_run([&](const CellRun& run) {
      visit(y_.in_cells(rows_, run.row, run.row + 1), x_.in_cells(columns_, run.first, run.end));
    });
  }

  // Floyd's algorithm.
  std::vector<std::uint64_t> choose_ranks(std::size_t count, Random& random) const {
    std::unordered_set<std::uint64_t> chosen(count);
    for (std::uint64_t last = size_ - count; last < size_; ++last) {
      if (!chosen.insert(random.next() % (last + 1)).second) chosen.insert(last);
    }
    std::vector<std::uint64_t> ranks(chosen.begin(), chosen.end());
    std::sort(ranks.begin(), ranks.end());
    return ranks;
  }

  const Streets& streets_;
  Axis x_;
  Axis y_;
  Span columns_;
  Span rows_;
  std::uint64_t size_ = 0;
};

void check_room(std::size_t people, const Area& area, const char* name) {
  if (people <= area.size()) return;
  throw Error("there are more people than fit: " + std::to_string(people) + ", but " + name +
              " has room for " + std::to_string(area.size()));
}

// Draws enough slots to allow for those that zombies hold, and then gives back the spare ones.
std::vector<Slot> choose_around(const std::vector<Slot>& taken, std::size_t count, const Area& area,
                                Random& random) {
  const auto in_the_way = static_cast<std::size_t>(
      std::count_if(taken.begin(), taken.end(), [&](Slot slot) { return area.holds(slot); }));
  check_room(count + in_the_way, area, "the connected area in human.start");
  std::vector<Slot> slots = area.choose(count + in_the_way, random);
  std::erase_if(slots, [&](Slot slot) { return std::binary_search(taken.begin(), taken.end(), slot); });
  for (; slots.size() > count; slots.pop_back()) slots[random.next() % slots.size()] = slots.back();
  return slots;
}

}  // namespace

std::vector<Agent> place_agents(const Streets& streets, const Aabb& bounds, const Scenario& scenario) {
  const auto area_of = [&](const Aabb& part) {
    return Area(streets, bounds.size(), part, 2 * clearance(scenario));
  };
  const Area everywhere = area_of({{0, 0}, {1, 1}});
  const Area zombie_area = area_of(scenario.zombie.start);
  check_room(scenario.humans + scenario.zombies, everywhere, "the largest connected area");
  check_room(scenario.zombies, zombie_area, "the connected area in zombie.start");

  Random random = stream(scenario.seed, Purpose::kPlacement);
  const std::vector<Slot> zombies = zombie_area.choose(scenario.zombies, random);
  std::vector<Slot> slots = choose_around(zombies, scenario.humans, area_of(scenario.human.start), random);
  slots.insert(slots.end(), zombies.begin(), zombies.end());
  std::sort(slots.begin(), slots.end());

  std::vector<Agent> agents;
  agents.reserve(slots.size());
  for (const Slot& slot : slots) {
    const bool is_zombie = std::binary_search(zombies.begin(), zombies.end(), slot);
    agents.push_back({random.point_in(expanded(everywhere.box_of(slot), -clearance(scenario))),
                      (is_zombie ? scenario.zombie : scenario.human).radius,
                      is_zombie ? State::kZombie : State::kHuman});
  }
  return agents;
}

}  // namespace jostle::outbreak
