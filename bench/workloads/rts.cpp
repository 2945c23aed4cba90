#include "workloads/rts.hpp"

#include <jostle/core/random.hpp>

#include <utility>

namespace jostle::workloads {
namespace {

constexpr Aabb kBattlefield{{0, 0}, {80, 44}};

BodyId add_ramparts(World& world) {
  const BodyId walls = world.add_tiles({.columns = 80, .rows = 44});
  // The border, the first wall in three pieces, the second wall, and a house.
  for (const Aabb& box : {Aabb{{0, 0}, {80, 1}}, Aabb{{0, 43}, {80, 44}}, Aabb{{0, 0}, {1, 44}},
                          Aabb{{79, 0}, {80, 44}}, Aabb{{32, 0}, {34, 8}}, Aabb{{32, 9}, {34, 19}},
                          Aabb{{32, 26}, {34, 44}}, Aabb{{52, 14}, {54, 32}}, Aabb{{42, 4}, {47, 8}}}) {
    for (auto row = static_cast<int>(box.min.y); row < box.max.y; ++row) {
      for (auto column = static_cast<int>(box.min.x); column < box.max.x; ++column)
        world.set_tile(walls, {column, row}, true);
    }
  }
  return walls;
}

/// A block of like units.
struct Company {
  Vec2 corner;
  int columns = 0;
  int rows = 0;
  double radius = 0;
};

void add_company(World& world, const Company& company, Random& random, std::vector<BodyId>& units) {
  const double pitch = 3 * company.radius;
  for (int row = 0; row < company.rows; ++row) {
    for (int column = 0; column < company.columns; ++column) {
      const Vec2 place{column + random.uniform(-0.1, 0.1), row + random.uniform(-0.1, 0.1)};
      units.push_back(world.add({.shape = Circle{company.radius},
                                 .position = company.corner + place * pitch,
                                 .mass = company.radius * company.radius}));
    }
  }
}

/// A stroke of the mouse in the script, which takes half a second.
struct Stroke {
  static constexpr int kSteps = 30;

  int start = 0;
  Vec2 from;
  Vec2 to;

  [[nodiscard]] bool is_under_way(int step) const { return step >= start && step <= start + kSteps; }
  [[nodiscard]] Vec2 pointer(int step) const { return from + (to - from) * (1.0 * (step - start) / kSteps); }
};

void play_rts_script(Show& show, int step) {
  constexpr Stroke kSelect{10, {2, 11}, {21, 41}};
  constexpr int kSendAt = 55;
  constexpr Stroke kBuild{200, {32.5, 19.5}, {32.5, 25.5}};
  constexpr Stroke kOpenNearSide{270, {32.5, 32.5}, {32.5, 38.5}};
  constexpr Stroke kOpenFarSide{270, {33.5, 32.5}, {33.5, 38.5}};
  if (!show.army) return;
  Army& army = *show.army;
  army.end_selecting();
  if (kSelect.is_under_way(step)) army.select(show.world, kSelect.from, kSelect.pointer(step));
  if (step == kSendAt) army.send(show.world, {67, 22});
  if (kBuild.is_under_way(step)) army.set_walls(show.world, kBuild.from, kBuild.pointer(step), true);
  for (const Stroke& open : {kOpenNearSide, kOpenFarSide}) {
    if (open.is_under_way(step)) army.set_walls(show.world, open.from, open.pointer(step), false);
  }
}

}  // namespace

Show rts(const Recipe& recipe) {
  Show show{World({.bounds = kBattlefield}), expanded(kBattlefield, 0.5), 1200};
  show.world.set_rule(0, 0, {.report = false});
  const BodyId walls = add_ramparts(show.world);
  Random random(recipe.seed);
  std::vector<BodyId> units;
  for (const Company& company :
       {Company{{5, 13}, 12, 8, 0.4}, Company{{5, 24.5}, 7, 3, 0.7}, Company{{5.5, 33}, 4, 2, 1.2}})
    add_company(show.world, company, random, units);
  show.army.emplace(show.world, std::move(units), walls);
  show.script = play_rts_script;
  return show;
}

}  // namespace jostle::workloads
