#include "c/twins.hpp"

#include <array>
#include <string_view>
#include <thread>

namespace jostle::c_tests {
namespace {

using CConventions = Twins;

testing::AssertionResult refused(jostle_status status, std::string_view words) {
  const std::string_view message = jostle_last_error();
  if (status == JOSTLE_BAD_INPUT && message.find(words) != std::string_view::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << status << ": " << message;
}

TEST_F(CConventions, BadInputIsNamedAndChangesNothing) {
  const jostle_body id = add({0, 0}, PhysicsType::kKinematic).bits();
  jostle_body_def def{};
  EXPECT_TRUE(refused(jostle_body_add(world, &def, nullptr), "_init"));
  def = initialised(jostle_body_def_init);
  def.type = 4;
  EXPECT_TRUE(refused(jostle_body_add(world, &def, nullptr), "type is 4"));
  EXPECT_TRUE(refused(jostle_world_step(nullptr, kDt), "world is null"));
  EXPECT_TRUE(refused(jostle_world_step(world, -1), "dt"));
  EXPECT_TRUE(refused(jostle_world_set_rule(world, 0, 0, 8), "rule is 8"));
  EXPECT_TRUE(refused(jostle_body_set_one_way(world, id, 256), "one_way is 256"));
  EXPECT_TRUE(refused(jostle_body_position(world, id, nullptr), "out is null"));
  EXPECT_TRUE(refused(jostle_bodies_set_positions(world, &id, 1, nullptr), "positions is null"));
  EXPECT_TRUE(refused(jostle_bodies_remove(world, &id, static_cast<std::size_t>(-1)), "at most"));
  EXPECT_TRUE(refused(jostle_body_move_and_slide(world, id, 1, 1, nullptr, nullptr, 0, nullptr, 0, 0),
                      "out is null"));
  EXPECT_TRUE(refused(jostle_world_restore(world, "nonsense", 8), "snapshot"));
  EXPECT_TRUE(agree());

  auto* shape = reinterpret_cast<jostle_shape*>(&def);
  EXPECT_TRUE(refused(jostle_shape_circle(-1, &shape), "radius"));
  EXPECT_EQ(shape, nullptr);
  EXPECT_STREQ(jostle_version(), JOSTLE_VERSION);
}

TEST_F(CConventions, EachThreadHasItsOwnMessage) {
  EXPECT_TRUE(refused(jostle_world_step(nullptr, kDt), "world is null"));
  std::thread([] { EXPECT_TRUE(refused(jostle_shape_circle(1, nullptr), "out is null")); }).join();
  EXPECT_STREQ(jostle_last_error(), "world is null");
}

TEST_F(CConventions, AListThatDoesNotFitIsCountedAndWritesNothing) {
  add({0, 0});
  add({2, 0});
  std::array<jostle_body, 2> ids{};
  std::size_t count = 0;
  EXPECT_EQ(jostle_world_bodies(world, ids.data(), 1, &count), JOSTLE_TOO_SMALL);
  EXPECT_EQ(count, 2U);
  EXPECT_EQ(ids, (std::array<jostle_body, 2>{}));
  EXPECT_EQ(jostle_world_snapshot(world, ids.data(), sizeof ids, &count), JOSTLE_TOO_SMALL);
  EXPECT_EQ(count, twin.snapshot().size());
}

/// A struct as a later release's header would have it.
template <class Struct>
struct Grown {
  Struct known;
  double added = 1;
};

TEST_F(CConventions, TakesTheStructsOfALaterRelease) {
  Grown<jostle_body_def> def{};
  EXPECT_OK(jostle_body_def_init(&def.known, sizeof def));
  EXPECT_EQ(def.added, 0);
  for (int i = 0; i < 2; ++i) {
    twin.add({});
    EXPECT_TRUE(agree(jostle_body_add(world, &def.known, nullptr)));
  }
  def.added = 2;
  EXPECT_TRUE(refused(jostle_body_add(world, &def.known, nullptr), "later release"));

  std::array<Grown<jostle_body_pose>, 2> poses{};
  std::size_t count = 0;
  EXPECT_OK(jostle_world_moving_poses(world, ~0U, &poses[0].known, sizeof poses[0], 2, &count));
  EXPECT_EQ(poses[1].known.radius, 0.5);
  EXPECT_EQ(poses[1].added, 0);
  EXPECT_TRUE(
      refused(jostle_world_moving_poses(world, ~0U, &poses[0].known, 2, sizeof poses[0], &count), "sizeof"));
}

// Programs have been compiled with these sizes. A struct may grow past its figure only as c/arguments.hpp
// says.
TEST(CLayout, StructsKeepTheirSizes) {
  if (sizeof(void*) != 8) GTEST_SKIP() << "the figures are for 64 bits";
  const std::vector<std::size_t> sizes{sizeof(jostle_vec2),
                                       sizeof(jostle_aabb),
                                       sizeof(jostle_pose),
                                       sizeof(jostle_material),
                                       sizeof(jostle_cell),
                                       sizeof(jostle_world_config),
                                       sizeof(jostle_step_stats),
                                       sizeof(jostle_body_def),
                                       sizeof(jostle_body_state),
                                       sizeof(jostle_body_pose),
                                       sizeof(jostle_tile_grid_def),
                                       sizeof(jostle_outline_def),
                                       sizeof(jostle_event),
                                       sizeof(jostle_limits),
                                       sizeof(jostle_motor),
                                       sizeof(jostle_spring),
                                       sizeof(jostle_strength),
                                       sizeof(jostle_joint_def),
                                       sizeof(jostle_joint_state),
                                       sizeof(jostle_joint_break),
                                       sizeof(jostle_move_hit),
                                       sizeof(jostle_move_options),
                                       sizeof(jostle_footing),
                                       sizeof(jostle_move_result),
                                       sizeof(jostle_query_filter),
                                       sizeof(jostle_ray),
                                       sizeof(jostle_cast_hit),
                                       sizeof(jostle_nearest_options),
                                       sizeof(jostle_neighbor),
                                       sizeof(jostle_draw_options),
                                       sizeof(jostle_figure),
                                       sizeof(jostle_speed_at_density),
                                       sizeof(jostle_navigator_config),
                                       sizeof(jostle_goal),
                                       sizeof(jostle_pair),
                                       sizeof(jostle_pair_options)};
  EXPECT_EQ(sizes, (std::vector<std::size_t>{16,  32, 24, 32, 8,  88,  24, 192, 88, 48, 96, 56,
                                             136, 16, 16, 24, 16, 208, 72, 72,  80, 56, 64, 104,
                                             16,  32, 72, 32, 24, 40,  32, 16,  56, 72, 8,  64}));
}

}  // namespace
}  // namespace jostle::c_tests
