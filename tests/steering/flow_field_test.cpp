#include <jostle/core/random.hpp>
#include <jostle/steering/flow_field.hpp>

#include "steering/moving_ai.hpp"
#include "support/expect.hpp"

#include <cmath>
#include <string>
#include <vector>

namespace jostle {
namespace {

Vec2 center_of(const TileGridDef& grid, int cell) {
  const int row = cell / grid.columns;
  return grid.origin + Vec2{(cell % grid.columns + 0.5) * grid.cell_size.x, (row + 0.5) * grid.cell_size.y};
}

// Bellman and Ford's method, over every two cells.
std::vector<double> reference_distances(const TileGridDef& grid, const std::vector<int>& goals) {
  const int cells = grid.columns * grid.rows;
  std::vector<double> distances(grid.solid.size(), kAnyDistance);
  for (const int goal : goals) distances[goal] = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    for (int pair = 0; pair < cells * cells; ++pair) {
      const int from = pair / cells;
      const int to = pair % cells;
      const int across = to % grid.columns - from % grid.columns;
      if (std::abs(across) > 1 || std::abs(to / grid.columns - from / grid.columns) > 1) continue;
      if (grid.solid[to] + grid.solid[from + across] + grid.solid[to - across] > 0) continue;
      const double through = distances[from] + length(center_of(grid, to) - center_of(grid, from));
      if (through < distances[to] - 1e-12) {
        distances[to] = through;
        changed = true;
      }
    }
  }
  return distances;
}

TEST(FlowField, AgreesWithBellmanFordOnAnyCellsAndWithinAnyDistance) {
  Random random(1);
  for (int trial = 0; trial < 30; ++trial) {
    TileGridDef grid{.columns = 13,
                     .rows = 9,
                     .cell_size = {random.uniform(0.2, 3), random.uniform(0.2, 3)},
                     .origin = {-7, 40}};
    for (int cell = 0; cell < 13 * 9; ++cell) grid.solid.push_back(random.uniform() < 0.3 ? 1 : 0);
    std::vector<int> goals;
    std::vector<Vec2> points;
    for (int goal = 0; goal <= trial % 4; ++goal) {
      goals.push_back(static_cast<int>(random.below(13 * 9)));
      grid.solid[goals.back()] = 0;
      points.push_back(center_of(grid, goals.back()));
    }
    const double max_distance = trial % 3 == 0 ? 6 : kAnyDistance;
    FlowField field(grid);
    field.set_goals(points, max_distance);
    const std::vector<double> expected = reference_distances(grid, goals);
    for (int cell = 0; cell < 13 * 9; ++cell) {
      const double found = field.distance(center_of(grid, cell));
      if (std::isinf(expected[cell]) || expected[cell] > max_distance) {
        ASSERT_EQ(found, kAnyDistance);
      } else {
        ASSERT_NEAR(found, expected[cell], 1e-9);
      }
    }
  }
}

TEST(FlowField, ItsDirectionsLeadRoundWallsToTheGoal) {
  const TileGridDef grid = grid_of({".@...", ".@.@.", "...@."});
  FlowField field(grid);
  field.set_goals(std::vector<Vec2>{{4.5, 2.5}});
  Vec2 walker{0.9, 0.1};
  for (int step = 0; step < 120; ++step) {
    walker += 0.1 * field.direction(walker);
    ASSERT_EQ(grid.solid[static_cast<int>(walker.y) * 5 + static_cast<int>(walker.x)], 0) << walker;
  }
  EXPECT_EQ(field.distance(walker), 0);
  EXPECT_EQ(field.direction(walker), Vec2{});
}

TEST(FlowField, SamplesInBulkInWallsAndOutside) {
  FlowField field(grid_of({"..@.@."}));
  field.set_goals(std::vector<Vec2>{{-9, 0.5}});
  const std::vector<Vec2> points{{1.5, 0.5}, {1.5, -20}, {2.5, 0.5}, {3.5, 0.5}};
  std::vector<double> distances(4);
  std::vector<Vec2> directions(4);
  field.distances(points, distances);
  field.directions(points, directions);
  EXPECT_EQ(distances, (std::vector<double>{1, 1, kAnyDistance, kAnyDistance}));
  EXPECT_EQ(directions, (std::vector<Vec2>{{-1, 0}, normalized({-1, 20.5}), {-1, 0}, {}}));
}

TEST(FlowField, FollowsChangedTilesAndGoalsInWalls) {
  FlowField field(grid_of({"..@.."}));
  field.set_goals(std::vector<Vec2>{{2.5, 0.5}});
  EXPECT_EQ(field.distance({4.5, 0.5}), 2);
  field.set_tile({2, 0}, false);
  field.set_goals(std::vector<Vec2>{{0.5, 0.5}});
  EXPECT_EQ(field.distance({4.5, 0.5}), 4);
  field.set_goals({});
  EXPECT_EQ(field.distance({0.5, 0.5}), kAnyDistance);
}

TEST(FlowField, RefusesBadInputAndStaysAsItWas) {
  EXPECT_TRUE(fails_with("columns is 0", [] { return FlowField({}); }));
  EXPECT_TRUE(fails_with("is 4294967296", [] { return FlowField({.columns = 65'536, .rows = 65'536}); }));
  EXPECT_TRUE(fails_with("solid", [] { return FlowField({.columns = 2, .rows = 2, .solid = {0}}); }));
  FlowField field({.columns = 3, .rows = 1});
  field.set_goals(std::vector<Vec2>{{0, 0}});
  EXPECT_TRUE(fails_with("goals[1]", [&] { field.set_goals(std::vector<Vec2>{{2, 0}, {std::nan(""), 0}}); }));
  EXPECT_TRUE(fails_with("cell.column is 3", [&] { field.set_tile({3, 0}, true); }));
  EXPECT_TRUE(fails_with("out", [&] { field.directions(std::vector<Vec2>(2), {}); }));
  EXPECT_EQ(field.distance({2, 0}), 2);
}

// Compares one in every `stride` of a Moving AI benchmark's optimal lengths.
void expect_optimal_lengths(const std::string& name, int stride) {
  const std::optional<StreetTasks> streets = read_street_tasks(name);
  if (!streets) GTEST_SKIP() << JOSTLE_OUTSIDE_DATA " is absent";
  FlowField field(streets->grid);
  int count = 0;
  for (const auto& [start, goal, optimal] : streets->tasks) {
    if (count++ % stride != 0) continue;
    field.set_goals({&goal, 1});
    ASSERT_NEAR(field.distance(start), optimal, 1e-6) << "task " << count;
  }
  EXPECT_GT(count, 900);
}

TEST(FlowField, MatchesASampleOfTheMovingAiLengths) { expect_optimal_lengths("Berlin_0_256.map", 30); }
TEST(SlowFlowField, MatchesAllLengthsInBerlin) { expect_optimal_lengths("Berlin_0_256.map", 1); }
TEST(SlowFlowField, MatchesAllLengthsInBoston) { expect_optimal_lengths("Boston_0_512.map", 1); }

TEST(FlowField, TakesAListOfGoalsAndReadsItsTilesBack) {
  FlowField field(grid_of({"....."}));
  field.set_goals({{0.5, 0.5}});
  field.set_tile({1, 0}, true);
  EXPECT_TRUE(field.tile({1, 0}));
  EXPECT_FALSE(field.tile({2, 0}));
  EXPECT_EQ(field.distance({3.5, 0.5}), 3);
  field.set_goals({{0.5, 0.5}, {99, 0.5}}, 1);
  EXPECT_EQ(field.distance({3.5, 0.5}), 1);
  EXPECT_EQ(field.distance({2.5, 0.5}), kAnyDistance);
  field.set_goals({});
  EXPECT_EQ(field.distance({0.5, 0.5}), kAnyDistance);
}

}  // namespace
}  // namespace jostle
