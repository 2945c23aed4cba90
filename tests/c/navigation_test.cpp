#include "c/twins.hpp"

#include <array>
#include <utility>

namespace jostle::c_tests {
namespace {

class CNavigation : public Twins {
 protected:
  CNavigation() {
    twin.set_gravity({});
    EXPECT_OK(jostle_world_set_gravity(world, 0, 0));
    EXPECT_OK(jostle_navigator_create(world, nullptr, &navigator));
    ids = {add({3, 2}), add({5, 2})};
    c = bits(ids);
    add_floor();
  }
  // The world is still there, as the other order has a test of its own.
  ~CNavigation() override { jostle_navigator_destroy(navigator); }

  [[nodiscard]] testing::AssertionResult agree(jostle_status status = JOSTLE_OK) const {
    if (const auto worlds = Twins::agree(status); !worlds) return worlds;
    const auto orders =
        listed<std::byte>([&](auto... list) { return jostle_navigator_snapshot(navigator, list...); });
    return orders == nav.snapshot() ? testing::AssertionSuccess()
                                    : testing::AssertionFailure() << "the orders differ";
  }

  void play(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      nav.steer(kDt);
      EXPECT_OK(jostle_navigator_steer(navigator, kDt));
      step();
    }
  }

  jostle_navigator* navigator = nullptr;
  Navigator nav{twin};
  std::vector<BodyId> ids;
  std::vector<jostle_body> c;
};

TEST_F(CNavigation, HasEachPresetAndSetting) {
  const auto replace = [&](const jostle_navigator_config& config, const NavigatorConfig& same) {
    jostle_navigator_destroy(navigator);
    nav = Navigator(twin, same);
    EXPECT_TRUE(agree(jostle_navigator_create(world, &config, &navigator)));
  };
  replace(initialised(jostle_navigator_config_init, JOSTLE_GAME_UNITS), {});
  replace(initialised(jostle_navigator_config_init, JOSTLE_PEDESTRIANS), NavigatorConfig::pedestrians());
  replace(initialised(jostle_navigator_config_init, JOSTLE_WEIDMANN), NavigatorConfig::weidmann());
  replace({sizeof(jostle_navigator_config), false, true, true, 1, 2, 3, 4, nullptr, 0}, {false, 1, 2, 3, 4});
}

TEST_F(CNavigation, GivesEachOrder) {
  const jostle_vec2 point{1, 2};
  const jostle_aabb area{{3, 4}, {5, 6}};
  const BodyId prey = add({-9, 0});
  const jostle_body c_prey = prey.bits();
  const jostle_goal goal{sizeof goal, true, 0.5, 7, &point, 1, &area, 1, &c_prey, 1};
  const Goal same{{{1, 2}}, {{{3, 4}, {5, 6}}}, {prey}, 0.5, 7};
  const std::vector<double> speeds{1, 2};
  const std::vector<jostle_vec2> velocities{{1, 2}, {3, 4}};
  nav.send(ids, same, 3);
  EXPECT_TRUE(agree(jostle_navigator_send(navigator, c.data(), 2, &goal, 3)));
  nav.send(ids, same, speeds);
  EXPECT_TRUE(agree(jostle_navigator_send_each(navigator, c.data(), 2, &goal, speeds.data())));
  nav.set_priority(ids, 9);
  EXPECT_TRUE(agree(jostle_navigator_set_priority(navigator, c.data(), 2, 9)));
  nav.set_cost(4, 5);
  EXPECT_TRUE(agree(jostle_navigator_set_cost(navigator, 4, 5)));
  double cost = 0;
  EXPECT_OK(jostle_navigator_cost(navigator, 4, &cost));
  EXPECT_EQ(cost, 5);
  nav.walk(ids, std::vector<Vec2>{{1, 2}, {3, 4}});
  EXPECT_TRUE(agree(jostle_navigator_walk(navigator, c.data(), 2, velocities.data())));
  nav.stop(ids);
  EXPECT_TRUE(agree(jostle_navigator_stop(navigator, c.data(), 2)));
  nav.release(ids);
  EXPECT_TRUE(agree(jostle_navigator_release(navigator, c.data(), 2)));
}

TEST_F(CNavigation, LeadsBodiesRoundAWallAndRollsBack) {
  nav.send(ids, Vec2{4, 8}, 8);
  EXPECT_TRUE(agree(jostle_navigator_send_to(navigator, c.data(), 2, 4, 8, 8)));
  const auto orders = nav.snapshot();
  jostle_navigator_save* save = nullptr;
  EXPECT_OK(jostle_navigator_save_create(navigator, &save));
  play(150);
  EXPECT_TRUE(agree());
  std::array<jostle_navigation_status, 2> statuses{};
  EXPECT_OK(jostle_navigator_statuses(navigator, c.data(), 2, statuses.data()));
  EXPECT_EQ(statuses, (std::array<jostle_navigation_status, 2>{JOSTLE_ARRIVED, JOSTLE_ARRIVED}));
  nav.restore(orders);
  EXPECT_TRUE(agree(jostle_navigator_rollback(navigator, save)));
  jostle_navigator_save_destroy(save);
  play(2);
  nav.restore(orders);
  EXPECT_TRUE(agree(jostle_navigator_restore(navigator, orders.data(), orders.size())));
}

TEST_F(CNavigation, FindsAPathAfterItsWorldIsDestroyed) {
  jostle_world_destroy(std::exchange(world, nullptr));
  const jostle_vec2 end{4, 8};
  auto goal = initialised(jostle_goal_init);
  goal.points = &end;
  goal.point_count = 1;
  bool reaches = false;
  const auto points = listed<jostle_vec2>([&](auto... list) {
    return jostle_navigator_find_path(navigator, 3, 2, &goal, 0.4, 0, &reaches, list...);
  });
  const Path same = nav.find_path({3, 2}, Vec2{4, 8}, 0.4);
  EXPECT_TRUE(reaches);
  ASSERT_EQ(points.size(), same.points.size());
  for (std::size_t i = 0; i < points.size(); ++i) EXPECT_EQ(vec(points[i]), same.points[i]);
}

}  // namespace
}  // namespace jostle::c_tests
