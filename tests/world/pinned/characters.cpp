// The pinned scenes of characters.

#include "world/pinned/scenes.hpp"

namespace jostle::pinned {

Pin slopes(const Machine& machine) {
  Recording run(machine);
  // A hill, a level stretch, a ramp that is a turned box, and a face too steep to climb.
  run.world.add_outline(
      {.points = {
           {-60, 0}, {20, 0}, {60, -25}, {80, -25}, {110, 0}, {220, 0}, {240, -70}, {240, 40}, {-60, 40}}});
  run.world.add({.type = PhysicsType::kStatic, .shape = Box{60, 10}, .position = {160, 1}, .angle = -0.3});
  std::vector<Player> walkers;
  std::vector<Player> sliders;
  for (const Shape& shape : hero_shapes()) {
    walkers.push_back(run.add_player(shape, {0, -3}));
    walkers.push_back(run.add_player(shape, {-9, 0}, {.snap_distance = 0}));
    sliders.push_back(run.add_player(shape, {233, -80}));
  }
  std::set<BodyId> climbed;
  std::set<BodyId> descended;
  std::set<BodyId> stopped;
  for (int frame = 0; frame < 240; ++frame) {
    for (Player& walker : walkers) {
      const MoveResult moved = run.walk(walker, frame < 160 ? 110 : -170);
      if (moved.floor_normal.x < -0.4) climbed.insert(walker.id);
      if (moved.floor_normal.x > 0.4) descended.insert(walker.id);
      if (moved.on_wall && moved.position.x > 210) stopped.insert(walker.id);
    }
    for (Player& slider : sliders) run.walk(slider, 0);
    run.step();
  }
  EXPECT_EQ(climbed.size(), walkers.size());
  EXPECT_EQ(descended.size(), walkers.size());
  EXPECT_EQ(stopped.size(), walkers.size());
  for (const Player& slider : sliders) EXPECT_NEAR(run.feet(slider.id).y, 0, 0.1);
  return run.pin();
}

Pin steps(const Machine& machine) {
  Recording run(machine);
  // Three stairs of tiles, two of static boxes, a wall, and a low ceiling to jump against. Each is 4 high.
  TileGridDef stairs = tiles({"......####", ".....#####", "....######", "##########"}, 4, {-24, -12});
  stairs.cell_size.x = 12;
  run.world.add_tiles(stairs);
  run.world.add(block(72, -16, 130, -12));
  run.world.add(block(86, -20, 130, -16));
  run.world.add(block(120, -60, 130, -20));
  run.world.add(block(96, -50, 120, -42));
  std::vector<Player> climbers;
  for (const Shape& shape : hero_shapes())
    climbers.push_back(run.add_player(shape, {0, 0}, {.step_height = 5}));
  Player blocked = run.add_player(Box{8, 12}, {0, 0}, {.step_height = 3});
  std::set<BodyId> bumped;
  for (int frame = 0; frame < 280; ++frame) {
    for (Player& climber : climbers) {
      if (frame == 130) {
        EXPECT_TRUE(is_near(run.feet(climber.id), {116, -20}, 0.1));
        climber.fall_speed = -260;
      }
      if (run.walk(climber, frame < 170 ? 70 : -65).on_ceiling) bumped.insert(climber.id);
    }
    run.walk(blocked, 70);
    run.step();
  }
  EXPECT_EQ(bumped.size(), climbers.size());
  for (const Player& climber : climbers) EXPECT_NEAR(run.feet(climber.id).y, 0, 0.1);
  EXPECT_TRUE(is_near(run.feet(blocked.id), {20, 0}, 0.1));
  return run.pin();
}

Pin pushing_crates(const Machine& machine) {
  Recording run(machine);
  // Each pusher has a floor of its own, 100 below the last. The third floor turns into a slope.
  run.world.add(rough(block(-50, 0, 200, 10)));
  run.world.add(block(120, -40, 130, 0));
  run.world.add(rough(block(-50, 100, 200, 110)));
  run.world.add_outline({.points = {{-50, 200}, {40, 200}, {240, 140}}, .closed = false, .material = kRough});
  std::vector<Player> pushers{run.add_player(Box{8, 12}, {0, 0}),
                              run.add_player(Capsule{{0, -3}, {0, 3}, 4}, {0, 100}, {.max_push_mass = 5}),
                              run.add_player(Circle{4}, {0, 200})};
  run.world.add(rough(crate(10, -10, 20, 0)));
  run.world.add(rough(crate(11, -18, 19, -10)));
  run.world.add(rough(ball({32, -5}, 5)));
  const BodyId last_in_row = run.world.add(rough(crate(45, -10, 55, 0)));
  const BodyId light = run.world.add(rough(crate(10, 90, 20, 100)));
  const BodyId heavy =
      run.world.add(with(rough(crate(50, 86, 64, 100)), [](BodyDef& def) { def.mass = 50; }));
  const BodyId uphill = run.world.add(rough(crate(10, 190, 20, 200)));
  for (int frame = 0; frame < 160; ++frame) {
    for (Player& pusher : pushers) run.walk(pusher, frame < 140 ? 50 : 0);
    run.step();
  }
  EXPECT_NEAR(run.world.position(last_in_row).x, 115, 0.5);
  EXPECT_NEAR(run.world.position(light).x, 45, 1);
  EXPECT_NEAR(run.world.position(heavy).x, 57, 1);
  EXPECT_LT(run.feet(uphill).y, 185);
  return run.pin();
}

Pin riding_platforms(const Machine& machine) {
  Recording run(machine);
  std::vector<BodyId> platforms;
  std::vector<Player> riders;
  for (const Vec2 per_step : {Vec2{0.7, 0}, Vec2{0, -0.9}, Vec2{0, 2.5}, Vec2{-0.6, 0.4}}) {
    const double x = 300.0 * static_cast<double>(platforms.size());
    platforms.push_back(run.world.add(rough(platform(x - 40, 0, x + 40, 6, per_step))));
    for (const Shape& shape : hero_shapes()) riders.push_back(run.add_player(shape, {x, 0}));
  }
  const BodyId cargo = run.world.add(rough(crate(18, -10, 34, 0)));
  Player on_cargo = run.add_player(Box{8, 12}, {26, -10});
  for (int frame = 0; frame < 100; ++frame) {
    if (frame == 70) {
      for (const BodyId id : platforms) run.world.set_velocity(id, run.world.velocity(id) * -0.5);
    }
    for (Player& rider : riders) run.walk(rider, frame >= 20 && frame < 40 ? -30 : 0);
    run.walk(on_cargo, 0);
    run.step();
    for (const Player& rider : riders) run.footing(rider);
  }
  for (std::size_t i = 0; i < riders.size(); ++i) {
    const BodyId floor = platforms[i / hero_shapes().size()];
    EXPECT_EQ(run.footing(riders[i]).floor, floor);
    EXPECT_TRUE(is_near(run.feet(riders[i].id) - run.world.position(floor), {-10, -3}, 0.1));
  }
  EXPECT_EQ(run.footing(on_cargo).floor, cargo);
  EXPECT_GT(run.world.position(on_cargo.id).x, 55);
  return run.pin();
}

Pin being_pushed(const Machine& machine) {
  Recording run(machine);
  run.world.set_rule(kPlayerLayer, kPlayerLayer, {});
  // Three rams drive two players and a crate along, a player up a slope, and a player against a wall. A lift
  // raises a player against a ceiling.
  run.world.add(block(-50, 0, 200, 10));
  run.world.add(platform(-30, -30, -10, -1, {0.6, 0}));
  run.world.add(crate(40, -10, 50, 0));
  run.world.add_outline({.points = {{-50, 200}, {10, 200}, {210, 120}}, .closed = false});
  run.world.add(platform(-30, 100, -10, 199, {0.6, 0}));
  run.world.add_outline({.points = {{-50, 300}, {60, 300}, {60, 250}}, .closed = false});
  run.world.add(platform(-30, 270, -10, 299, {0.55, 0}));
  run.world.add(platform(290, 0, 330, 6, {0, -0.3}));
  run.world.add(block(280, -60, 340, -46));
  std::vector<Player> players{run.add_player(Box{8, 12}, {0, 0}),
                              run.add_player(Capsule{{0, -3}, {0, 3}, 4}, {20, 0}),
                              run.add_player(Circle{4}, {0, 200}), run.add_player(Box{8, 12}, {310, 0}),
                              run.add_player(Box{8, 12}, {0, 300})};
  std::set<BodyId> crushed;
  std::ptrdiff_t crush_events = 0;
  for (int frame = 0; frame < 125; ++frame) {
    for (Player& player : players) run.walk(player, 0);
    run.step();
    for (const Player& player : players) {
      if (run.footing(player).crushed) crushed.insert(player.id);
    }
    crush_events += run.count([](const CollisionEvent& e) { return e.src_crushed || e.dst_crushed; });
  }
  EXPECT_NEAR(run.world.position(players[1].id).x, 77, 0.1);
  EXPECT_NEAR(run.world.position(players[4].id).x, 56, 0.1);
  EXPECT_LT(run.feet(players[2].id).y, 180);
  EXPECT_EQ(crushed, (std::set{players[3].id, players[4].id}));
  EXPECT_GT(crush_events, 0);
  return run.pin();
}

Pin resizing(const Machine& machine) {
  Recording run(machine);
  // A tunnel 8 high. Each player crouches at its mouth, and from then on tries to stand up.
  run.world.add_tiles(tiles({"....#####.......", "................", "################"}, 8, {-8, -16}));
  const std::vector<Shape> standing{Box{8, 12}, Circle{6}, Capsule{{0, -3}, {0, 3}, 4}};
  const std::vector<Shape> crouching{Box{8, 6}, Circle{3}, Capsule{{-2, 0}, {2, 0}, 3}};
  std::vector<Player> players;
  for (const Shape& shape : standing) players.push_back(run.add_player(shape, {0, 0}));
  std::vector<int> refusals(players.size());
  for (int frame = 0; frame < 120; ++frame) {
    for (std::size_t i = 0; i < players.size(); ++i) {
      if (frame == 35) {
        EXPECT_TRUE(run.world.try_resize(players[i].id, crouching[i]));
      }
      if (frame > 50 && !run.world.try_resize(players[i].id, standing[i])) ++refusals[i];
      run.walk(players[i], 50);
    }
    run.step();
  }
  for (std::size_t i = 0; i < players.size(); ++i) {
    EXPECT_GT(refusals[i], 10);
    EXPECT_EQ(run.world.shape(players[i].id), standing[i]);
    EXPECT_GT(run.world.position(players[i].id).x, 75);
  }
  EXPECT_TRUE(run.world.try_resize(players[0].id, Box{20, 12}, Side::kLeft));
  run.step();
  return run.pin();
}

Pin top_down_with_filters(const Machine& machine) {
  const Aabb room{{0, 0}, {160, 160}};
  Recording run(machine, [&](WorldConfig& config) {
    config.bounds = room;
    config.edges_x = EdgeMode::kWrap;
  });
  constexpr int kPickupLayer = 2;
  run.world.set_rule(kPlayerLayer, kPickupLayer, Rule::sensor());
  Random random(5);
  for (std::uint64_t i = 0; i < 60; ++i) {
    run.world.add({.type = i % 3 == 0 ? PhysicsType::kDynamic : PhysicsType::kStatic,
                   .shape = random_shape(random, 7),
                   .position = random.point_in(room),
                   .angle = random.uniform(0, 6),
                   .layer = i % 5 == 0 ? kPickupLayer : 0,
                   .tag = i,
                   .damping = 4});
  }
  const MoveOptions options{
      .top_down = true, .filter = [](const MoveHit& hit) { return static_cast<MoveResponse>(hit.tag % 4); }};
  std::vector<Player> players;
  for (int i = 0; i < 3; ++i) {
    for (const Shape& shape : hero_shapes())
      players.push_back(run.add_player(shape, random.point_in(room), options));
  }
  std::set<MoveResponse> responses;
  std::ptrdiff_t pickups = 0;
  for (int frame = 0; frame < 100; ++frame) {
    for (const Player& player : players) {
      for (const MoveHit& hit : run.move(player, random.direction() * 9).hits) responses.insert(hit.response);
    }
    run.step();
    pickups += std::ssize(run.world.events_between(kPlayerLayer, kPickupLayer));
  }
  EXPECT_EQ(responses.size(), 4U);
  EXPECT_GT(pickups, 0);
  return run.pin();
}

}  // namespace jostle::pinned
