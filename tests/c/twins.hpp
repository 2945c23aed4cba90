#pragma once

#include <jostle/jostle.h>
#include <jostle/jostle.hpp>

#include <gtest/gtest.h>

#include <vector>

// The C interface is tested against the C++ one: a world of each gets the same calls, and must stay the same.

#define EXPECT_OK(call) EXPECT_EQ((call), JOSTLE_OK) << jostle_last_error()

namespace jostle::c_tests {

inline constexpr double kDt = 1.0 / 60;

template <class Struct, class... More>
Struct initialised(jostle_status (*init)(Struct*, std::size_t, More...), std::type_identity_t<More>... more) {
  Struct value;
  EXPECT_OK(init(&value, sizeof value, more...));
  return value;
}

/// Counts a list, and then reads it. `call` takes the array, its capacity and the count.
template <class Item, class Call>
std::vector<Item> listed(Call call) {
  std::size_t count = 0;
  EXPECT_OK(call(static_cast<Item*>(nullptr), 0, &count));
  std::vector<Item> items(count);
  EXPECT_OK(call(items.data(), items.size(), &count));
  EXPECT_EQ(count, items.size());
  return items;
}

template <class Kind>
std::vector<std::uint64_t> bits(const std::vector<Id<Kind>>& ids) {
  std::vector<std::uint64_t> numbers;
  for (const auto id : ids) numbers.push_back(id.bits());
  return numbers;
}

inline Vec2 vec(jostle_vec2 v) { return {v.x, v.y}; }

/// Owns a shape that a `jostle_shape_` function makes.
struct OwnedShape {
  OwnedShape() = default;
  OwnedShape(const OwnedShape&) = delete;
  OwnedShape& operator=(const OwnedShape&) = delete;
  ~OwnedShape() { jostle_shape_destroy(handle); }

  jostle_shape* handle = nullptr;
};

/// Both worlds have gravity, walls and sleep.
class Twins : public testing::Test {
 protected:
  Twins() {
    auto config = initialised(jostle_world_config_init);
    config.gravity = {0, 10};
    config.bounds = {{-30, -30}, {30, 10}};
    config.has_bounds = true;
    config.threads = 1;
    config.sleep = true;
    EXPECT_OK(jostle_world_create(&config, &world));
  }
  ~Twins() override { jostle_world_destroy(world); }

  /// Adds a circle that turns to both.
  BodyId add(Vec2 position, PhysicsType type = PhysicsType::kDynamic, int layer = 0) {
    auto def = initialised(jostle_body_def_init);
    def.type = static_cast<jostle_physics_type>(type);
    def.position = {position.x, position.y};
    def.layer = layer;
    def.tag = 100 + twin.size();
    def.rotates = true;
    EXPECT_OK(jostle_body_add(world, &def, nullptr));
    return twin.add({.type = type, .position = position, .layer = layer, .tag = def.tag, .rotates = true});
  }

  /// Adds a floor of four tiles, whose top is at y = 5 from x = 0 on.
  BodyId add_floor() {
    auto def = initialised(jostle_tile_grid_def_init);
    def.columns = 4;
    def.rows = 1;
    def.cell_size = {2, 1};
    def.origin = {0, 5};
    const std::vector<std::uint8_t> solid(4, 1);
    EXPECT_OK(jostle_tiles_add(world, &def, solid.data(), solid.size(), nullptr));
    return twin.add_tiles({.columns = 4, .rows = 1, .solid = solid, .cell_size = {2, 1}, .origin = {0, 5}});
  }

  void step(int count = 1) {
    for (int i = 0; i < count; ++i) {
      EXPECT_OK(jostle_world_step(world, kDt));
      twin.step(kDt);
    }
  }

  [[nodiscard]] std::vector<std::byte> snapshot() const {
    return listed<std::byte>([&](auto... list) { return jostle_world_snapshot(world, list...); });
  }

  /// The call must have succeeded, and have left the C world as the twin is.
  [[nodiscard]] testing::AssertionResult agree(jostle_status status = JOSTLE_OK) const {
    if (status != JOSTLE_OK) return testing::AssertionFailure() << jostle_last_error();
    if (snapshot() != twin.snapshot()) return testing::AssertionFailure() << "the snapshots differ";
    return testing::AssertionSuccess();
  }

  jostle_world* world = nullptr;
  World twin{{.gravity = {0, 10}, .bounds = Aabb{{-30, -30}, {30, 10}}, .threads = 1, .sleep = true}};
};

}  // namespace jostle::c_tests
