#include "outbreak/placement.hpp"

#include <jostle/core/error.hpp>

#include "outbreak/streams.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <unordered_set>
#include <utility>

// The streets are cut into slots that hold one agent each. That rules out overlap without any test, and tells
// at once whether everyone fits.

namespace jostle::outbreak {
namespace {

// A grid whose cells are wide enough for an agent, so that free cells that adjoin can be walked between.
struct Streets {
  std::size_t columns = 0;
  std::size_t rows = 0;
  Vec2 cell_size;
  std::vector<std::uint8_t> blocked;
};

// How many cells must be joined to span `width`; more than there are, if they cannot.
std::size_t cells_to_span(double width, double cell_size, int cells) {
  return static_cast<std::size_t>(std::min(std::ceil(width / cell_size), cells + 1.0));
}

Streets streets_of(const TileGridDef& city, double width) {
  const std::size_t across = cells_to_span(width, city.cell_size.x, city.columns);
  const std::size_t down = cells_to_span(width, city.cell_size.y, city.rows);
  const auto city_columns = static_cast<std::size_t>(city.columns);
  Streets streets{
      city_columns / across,
      static_cast<std::size_t>(city.rows) / down,
      {city.cell_size.x * static_cast<double>(across), city.cell_size.y * static_cast<double>(down)}};
  streets.blocked.resize(streets.columns * streets.rows);
  if (city.solid.empty()) return streets;
  for (std::size_t row = 0; row < streets.rows * down; ++row) {
    for (std::size_t column = 0; column < streets.columns * across; ++column) {
      streets.blocked[row / down * streets.columns + column / across] |=
          city.solid[row * city_columns + column];
    }
  }
  return streets;
}

// Collects the cells that can be reached from `start`, and blocks them so that none is collected twice.
std::vector<std::size_t> flood(Streets& streets, std::size_t start) {
  std::vector<std::size_t> area;
  const auto visit = [&](std::size_t cell) {
    if (std::exchange(streets.blocked[cell], 1) == 0) area.push_back(cell);
  };
  visit(start);
  for (std::size_t visited = 0; visited < area.size();) {
    const std::size_t cell = area[visited++];
    if (cell % streets.columns > 0) visit(cell - 1);
    if (cell % streets.columns + 1 < streets.columns) visit(cell + 1);
    if (cell >= streets.columns) visit(cell - streets.columns);
    if (cell + streets.columns < streets.blocked.size()) visit(cell + streets.columns);
  }
  return area;
}

std::vector<std::size_t> largest_area(Streets streets) {
  std::vector<std::size_t> largest;
  for (std::size_t cell = 0; cell < streets.blocked.size(); ++cell) {
    std::vector<std::size_t> area = flood(streets, cell);
    if (area.size() > largest.size()) largest = std::move(area);
  }
  std::sort(largest.begin(), largest.end());
  return largest;
}

std::uint64_t slots_along(double cell_size, double width) {
  constexpr double kMost = 1U << 17U;  // Keeps the number of slots in a city within 64 bits.
  return static_cast<std::uint64_t>(std::clamp(cell_size / width, 1.0, kMost));
}

// `count` different numbers below `total`, in order (Floyd's algorithm).
std::vector<std::uint64_t> choose(std::size_t count, std::uint64_t total, Random& random) {
  std::unordered_set<std::uint64_t> chosen(count);
  for (std::uint64_t last = total - count; last < total; ++last) {
    if (!chosen.insert(random.next() % (last + 1)).second) chosen.insert(last);
  }
  std::vector<std::uint64_t> sorted(chosen.begin(), chosen.end());
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

Vec2 grid_point(std::uint64_t index, std::uint64_t columns, Vec2 spacing) {
  const std::uint64_t row = index / columns;
  return {static_cast<double>(index % columns) * spacing.x, static_cast<double>(row) * spacing.y};
}

}  // namespace

std::vector<Agent> place_agents(const TileGridDef& city, const Settings& settings) {
  const double clearance = 1.001 * settings.radius;  // So that rounding cannot make neighbours overlap.
  const Streets streets = streets_of(city, 2 * clearance);
  const std::vector<std::size_t> area = largest_area(streets);
  const std::uint64_t across = slots_along(streets.cell_size.x, 2 * clearance);
  const std::uint64_t down = slots_along(streets.cell_size.y, 2 * clearance);
  const Vec2 slot_size{streets.cell_size.x / static_cast<double>(across),
                       streets.cell_size.y / static_cast<double>(down)};

  const std::size_t people = settings.humans + settings.zombies;
  const std::uint64_t slots = area.size() * across * down;
  if (people > slots) {
    throw Error("there are more people than fit: " + std::to_string(people) +
                ", but the largest connected area has room for " + std::to_string(slots));
  }

  Random random = stream(settings.seed, Purpose::kPlacement);
  std::vector<Agent> agents;
  agents.reserve(people);
  for (const std::uint64_t slot : choose(people, slots, random)) {
    const Vec2 corner = city.origin +
                        grid_point(area[slot / (across * down)], streets.columns, streets.cell_size) +
                        grid_point(slot % (across * down), across, slot_size);
    agents.push_back({random.point_in(expanded({corner, corner + slot_size}, -clearance))});
  }
  for (const std::uint64_t agent : choose(settings.zombies, people, random))
    agents[agent].state = State::kZombie;
  return agents;
}

}  // namespace jostle::outbreak
