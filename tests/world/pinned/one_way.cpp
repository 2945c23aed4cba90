// The pinned scenes of one-way platforms.

#include "world/pinned/scenes.hpp"

namespace jostle::pinned {

namespace {

/// Players jump up through `ledge`, whose top is at y = -24, land on it, and drop back through it to the
/// ground. Dynamic bodies are thrown up through it, and stay on it.
void cross_ledge(Recording& run, BodyId ledge) {
  const BodyId ground = run.world.add(block(-200, 0, 200, 10));
  run.world.set_rule(0, kPlayerLayer, Rule::none());
  run.world.set_layer(ground, kTerrainLayer);
  run.world.set_layer(ledge, kTerrainLayer);
  std::vector<Player> players;
  std::vector<BodyId> thrown;
  for (const Shape& shape : hero_shapes()) {
    players.push_back(run.add_player(shape, {0, 0}));
    players.back().fall_speed = -290;
    const double x = 14.0 * static_cast<double>(thrown.size()) - 14;
    thrown.push_back(
        run.world.add({.shape = shape, .position = {x, -8}, .velocity = {3, -280}, .material = {0.2, 0.6}}));
  }
  for (int frame = 0; frame < 110; ++frame) {
    for (Player& player : players) {
      if (frame == 70) {
        EXPECT_EQ(run.footing(player).floor, ledge);
      }
      player.options.drop_through = frame == 70;
      run.walk(player, 12);
    }
    run.step();
  }
  for (const Player& player : players) EXPECT_EQ(run.footing(player).floor, ground);
  for (const BodyId id : thrown) EXPECT_EQ(run.world.footing(id).floor, ledge);
}

}  // namespace

Pin one_way_tiles(const Machine& machine) {
  Recording run(machine);
  TileGridDef ledge = tiles({"############", "##........##"}, 8, {-48, -24});
  ledge.one_way = Side::kTop;
  ledge.material = kRough;
  cross_ledge(run, run.world.add_tiles(ledge));
  return run.pin();
}

Pin one_way_chain(const Machine& machine) {
  Recording run(machine);
  cross_ledge(run, run.world.add_outline({.points = {{-50, -20}, {-8, -24}, {8, -24}, {50, -28}},
                                          .closed = false,
                                          .material = kRough,
                                          .one_way = Side::kTop}));
  return run.pin();
}

Pin one_way_static_body(const Machine& machine) {
  Recording run(machine);
  cross_ledge(run, run.world.add(one_way(rough(block(-50, -24, 50, -20)))));
  return run.pin();
}

Pin one_way_kinematic_body(const Machine& machine) {
  Recording run(machine);
  cross_ledge(run, run.world.add(one_way(rough(platform(-50, -24, 50, -20, {0.2, -0.1})))));
  return run.pin();
}

Pin one_way_on_every_side(const Machine& machine) {
  Recording run(machine, [](WorldConfig& /*config*/) {});
  run.world.set_rule(0, 0, Rule::none());
  // Four gates around the origin are open to the inside, so they let everything in and nothing out.
  for (const Side side : {Side::kTop, Side::kBottom, Side::kLeft, Side::kRight}) {
    const Vec2 outward = normal_of(opposite(side));
    run.world.add({.type = PhysicsType::kStatic,
                   .shape = outward.x == 0 ? Box{200, 2} : Box{2, 200},
                   .position = outward * 30,
                   .layer = kTerrainLayer,
                   .one_way = side});
  }
  Random random(3);
  std::vector<BodyId> visitors;
  for (int i = 0; i < 40; ++i) {
    const Vec2 from = random.direction();
    visitors.push_back(run.world.add({.shape = random_shape(random, 3),
                                      .position = from * 60,
                                      .velocity = from * -random.uniform(80, 900),
                                      .material = {i % 2 * 0.9, 0},
                                      .bullet = i % 5 == 0}));
  }
  for (int frame = 0; frame < 90; ++frame) run.step();
  for (const BodyId id : visitors) EXPECT_TRUE((Aabb{{-30, -30}, {30, 30}}.contains(run.world.position(id))));
  return run.pin();
}

}  // namespace jostle::pinned
