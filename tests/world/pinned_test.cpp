// Scenes whose every bit is pinned. A change that only rearranges the code must leave all the pins as they
// are. A change of behaviour updates the pins of the scenes that it means to change, and no others. Each
// scene also checks that it does what it is named for, so that a new pin is still worth having.

#include "support/machines.hpp"
#include "support/pin.hpp"
#include "world/characters.hpp"

#include <functional>
#include <set>
#include <string_view>

namespace jostle::pinned {
namespace {

/// How a scene is run. None of this may change a bit of its result.
struct Machine {
  WorldConfig config{.threads = 1};
  bool restores = false;  ///< Whether the world is remade from its snapshot every few steps.
};

/// A character with the velocity and options that a game would keep for it.
struct Player {
  BodyId id;
  MoveOptions options{};
  double fall_speed = 0;
};

// The small scenes are in pixels.
constexpr double kGravity = 900;
constexpr int kPlayerLayer = 1;
constexpr Material kRough{.friction = 0.6};

/// A world, and the record of all that happens in it.
class Recording {
 public:
  Recording(const Machine& machine, const std::function<void(WorldConfig&)>& configure)
      : world(configured(machine.config, configure)), restores_(machine.restores) {}

  /// A side view with gravity, in which players pass through each other.
  explicit Recording(const Machine& machine)
      : Recording(machine, [](WorldConfig& config) {
          config.gravity = {0, kGravity};
        }) {
    world.set_rule(kPlayerLayer, kPlayerLayer, Rule::none());
  }

  /// Adds a player whose lowest point is at `feet`.
  Player add_player(const Shape& shape, Vec2 feet, const MoveOptions& options = {}) {
    const Vec2 position = feet - Vec2{0, bounding_box(shape, {}).max.y};
    return {world.add({.type = PhysicsType::kKinematic,
                       .shape = shape,
                       .position = position,
                       .layer = kPlayerLayer,
                       .tag = 100 + world.size()}),
            options};
  }

  MoveResult move(const Player& player, Vec2 displacement) {
    MoveResult result = world.move_and_slide(player.id, displacement, player.options);
    recorder_.record_answer(result);
    return result;
  }

  /// One frame of walking at `speed`, under gravity.
  MoveResult walk(Player& player, double speed) {
    MoveResult result = move(player, Vec2{speed, player.fall_speed + kGravity * kDt} * kDt);
    player.fall_speed = result.on_floor ? 0 : result.onward.y / kDt;
    return result;
  }

  Footing footing(const Player& player) {
    const Footing result = world.footing(player.id);
    recorder_.record_answer(result);
    return result;
  }

  [[nodiscard]] Vec2 feet(BodyId id) const {
    return {world.position(id).x, bounding_box(world.shape(id), world.pose(id)).max.y};
  }

  void step(double dt = kDt) {
    // A prime, so that the restores do not keep time with anything that a scene does.
    constexpr int kStepsBetweenRestores = 7;
    if (restores_ && ++steps_ % kStepsBetweenRestores == 0) world.restore(world.snapshot());
    world.step(dt);
    recorder_.record_step(world);
  }

  /// How many of the last step's events pass `test`.
  [[nodiscard]] std::ptrdiff_t count(const std::function<bool(const CollisionEvent&)>& test) const {
    return std::ranges::count_if(world.events(), test);
  }

  [[nodiscard]] Pin pin() const { return recorder_.finish(world); }

  World world;

 private:
  static WorldConfig configured(WorldConfig config, const std::function<void(WorldConfig&)>& configure) {
    configure(config);
    return config;
  }

  PinRecorder recorder_;
  bool restores_;
  int steps_ = 0;
};

BodyDef rough(BodyDef def) {
  def.material = kRough;
  return def;
}

// Characters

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

// One-way platforms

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

// Followers

Pin followers(const Machine& machine) {
  Recording run(machine, [](WorldConfig& config) {
    config.gravity = {0, kGravity};
    config.bounds = Aabb{{0, -100}, {200, 0}};
    config.edges_x = EdgeMode::kWrap;
  });
  World& world = run.world;
  for (int i = 0; i < 12; ++i) world.add(rough(ball({16.0 * i + 8, -3}, 3)));
  world.add(block(90, -60, 110, -40));
  Player player = run.add_player(Box{8, 12}, {150, 0});
  const std::array leaders{
      world.add({.shape = Circle{4}, .position = {20, -70}, .velocity = {130, 0}, .material = {0.9}}),
      world.add(platform(170, -34, 190, -30, {1.5, 0})), player.id};
  const Vec2 offset{9, -2};
  std::vector<BodyId> auras;
  for (const BodyId leader : leaders) {
    const PhysicsType type = auras.size() == 1 ? PhysicsType::kKinematic : PhysicsType::kDynamic;
    auras.push_back(
        world.add({.type = type, .shape = auras.empty() ? Shape(Box{24, 10}) : Circle{13}, .layer = 2}));
    world.follow(auras.back(), leader, offset);
  }
  std::set<BodyId> reported;
  for (int frame = 0; frame < 150; ++frame) {
    if (frame == 40) world.set_position(leaders[0], {60, -80});
    if (frame == 100) world.unfollow(auras[0]);
    if (frame == 120) world.remove(leaders[1]);
    run.walk(player, 60);
    run.step();
    for (const BodyId aura : auras) {
      if (!world.leader(aura)) continue;
      const Vec2 apart = world.position(aura) - world.position(world.leader(aura)) - offset;
      EXPECT_TRUE(is_near({std::remainder(apart.x, 200), apart.y}, {}));
      for (const CollisionEvent& event : world.events_of(aura)) {
        EXPECT_EQ(event.impulse, 0);
        reported.insert(aura);
      }
    }
  }
  EXPECT_EQ(reported.size(), auras.size());
  EXPECT_FALSE(world.leader(auras[0]) || world.leader(auras[1]));
  EXPECT_LT(world.position(player.id).x, 150) << "The player has crossed the joined edges.";
  return run.pin();
}

// Everything together

enum MixedLayer : std::uint8_t { kCrowd, kQuietCrowd, kSolidBullets, kReportingBullets, kSensors, kWalkers };
constexpr Aabb kTown{{0, 0}, {110, 110}};

void add_town(World& world, Random& random) {
  TileGridDef grid{.columns = 55, .rows = 55, .cell_size = {2, 2}, .material = {0.1, 0.4}, .tag = 7};
  for (int i = 0; i < grid.columns * grid.rows; ++i) grid.solid.push_back(random.below(25) == 0 ? 1 : 0);
  world.add_tiles(grid);
  world.add_outline({.points = {{10, 90}, {30, 82}, {50, 93}}, .closed = false, .material = {0.5, 0.5}});
  world.add_outline({.points = {{60, 30}, {80, 30}, {80, 45}, {70, 36}, {60, 45}}});
  world.add_outline({.points = {{10, 50}, {50, 52}}, .closed = false, .one_way = Side::kTop});
  world.set_rule(kQuietCrowd, kQuietCrowd, {.stay = false});
  world.set_rule(kCrowd, kTerrainLayer, {.report = false});
  world.set_rules(kReportingBullets, {kCrowd, kQuietCrowd}, Rule::sensor());
  world.set_rule(kReportingBullets, kReportingBullets, Rule::none());
  world.set_rules(kSensors, LayerMask::all(), Rule::none());
  world.set_rules(kSensors, {kCrowd, kSolidBullets, kWalkers}, Rule::sensor());
}

/// The body with the given serial number. Most are circles, and each rarer kind comes at its own interval.
BodyDef townsman(std::uint64_t serial, Random& random) {
  BodyDef def{.shape = serial % 4 == 1 ? random_shape(random, serial % 601 == 1 ? 4 : 0.5) : Circle{0.4},
              .position = random.point_in(kTown),
              .angle = random.uniform(0, 6),
              .velocity = random.direction() * 5,
              .mass = random.uniform(1, 4),
              .material = {serial % 9 == 0 ? 0.85 : 0, serial % 3 == 0 ? 0 : 0.4},
              .layer = serial % 5 == 0 ? kQuietCrowd : kCrowd,
              .tag = serial,
              .gravity_scale = serial % 11 == 0 ? -0.5 : 1,
              .damping = serial % 13 == 0 ? 2.0 : 0,
              .push_priority = serial % 29 == 0 ? static_cast<int>(1 + serial % 3) : 0};
  if (serial % 211 == 0) def.type = PhysicsType::kKinematic;
  if (serial % 223 == 0) def.type = PhysicsType::kStatic;
  if (serial % 157 == 0) {
    def.type = serial % 2 == 0 ? PhysicsType::kStatic : PhysicsType::kKinematic;
    def.shape = Circle{2.5};
    def.layer = kSensors;
  } else if (serial % 47 == 0) {
    def.shape = serial % 3 == 0 ? Shape(Box{0.3, 0.1}) : Circle{0.05};
    def.velocity *= 40;
    def.layer = serial % 2 == 0 ? kSolidBullets : kReportingBullets;
    def.bullet = true;
  }
  return def;
}

/// The writes that a game makes between two steps.
void stir_town(World& world, Random& random, std::uint64_t& serial) {
  const std::vector<BodyId> ids = world.bodies();
  const auto any = [&] { return ids[random.below(static_cast<std::uint32_t>(ids.size()))]; };
  const BodyId moved = any();
  world.set_position(moved, random.point_in(kTown));
  const BodyId reshaped = any();
  world.set_shape(reshaped, random_shape(random, 0.7));
  world.apply_impulse(any(), {0, -40});
  world.set_tile(world.terrain().front(), {static_cast<int>(random.below(55)), 20}, true);
  for (int i = 0; i < 40; ++i) {
    const BodyId id = any();
    if (world.contains(id) && world.layer(id) != kWalkers) world.remove(id);
  }
  for (int i = 0; i < 25; ++i) world.add(townsman(++serial, random));
}

/// The names of the features that an event shows to be at work.
void note_features(const World& world, const CollisionEvent& e, std::set<std::string_view>& seen) {
  const auto note = [&](bool shown, const char* feature) {
    if (shown) seen.insert(feature);
  };
  if (!world.contains(e.src) || !world.contains(e.dst)) return note(e.phase == Phase::kEnd, "removal");
  note(e.cell.has_value(), "tile");
  if (world.is_terrain(e.dst) || e.phase == Phase::kEnd) return;
  const bool pushed = e.impulse > 0;
  note(e.src_layer == kSolidBullets && pushed && e.time > 0, "solid bullet");
  note(e.src_layer == kReportingBullets && !pushed && e.time > 0, "reporting bullet");
  note(e.src_layer == kSensors || e.dst_layer == kSensors, "sensor");
  note(e.src_layer == kWalkers || e.dst_layer == kWalkers, "character");
  note(pushed && e.approach_speed > 2 && world.material(e.src).restitution > 0, "restitution");
  note(pushed && world.material(e.src).friction * world.material(e.dst).friction > 0, "friction");
  note(pushed && world.shape(e.src).as<ConvexPolygon>() != nullptr, "polygon");
  note(pushed && world.push_priority(e.src) != world.push_priority(e.dst), "push priority");
  const Vec2 apart = world.position(e.dst) - world.position(e.src);
  note(pushed && e.src_layer == kCrowd && std::abs(apart.x) > kTown.size().x / 2, "wrap in x");
  note(pushed && e.src_layer == kCrowd && std::abs(apart.y) > kTown.size().y / 2, "wrap in y");
}

Pin mixed(const Machine& machine) {
  Recording run(machine, [](WorldConfig& config) {
    config.gravity = {0, 10};
    config.bounds = kTown;
    config.edges_x = config.edges_y = EdgeMode::kWrap;
  });
  Random random(12);
  add_town(run.world, random);
  std::uint64_t serial = 0;
  while (serial < 6800) run.world.add(townsman(++serial, random));
  std::vector<Player> walkers;
  for (int i = 0; i < 6; ++i) {
    walkers.push_back(run.add_player(Box{0.8, 1.2}, random.point_in(kTown), {.top_down = i % 2 == 0}));
    run.world.set_layer(walkers.back().id, kWalkers);
    run.world.follow(run.world.add({.shape = Circle{1.5}, .layer = kSensors}), walkers.back().id);
  }
  std::set<std::string_view> seen;
  for (int frame = 0; frame < 10; ++frame) {
    for (const Player& walker : walkers) run.move(walker, random.direction() * 0.3);
    run.step(frame % 5 == 4 ? kDt / 2 : kDt);
    // One step is enough to show every feature, and looking takes longer than stepping.
    if (frame == 5) {
      for (const CollisionEvent& event : run.world.events()) note_features(run.world, event, seen);
    }
    stir_town(run.world, random, serial);
  }
  EXPECT_EQ(seen, (std::set<std::string_view>{"character", "friction", "polygon", "push priority", "removal",
                                              "reporting bullet", "restitution", "sensor", "solid bullet",
                                              "tile", "wrap in x", "wrap in y"}));
  EXPECT_GT(run.world.size(), 3U * 2048) << "The bodies fill more than three chunks of work.";
  return run.pin();
}

struct PinnedScene {
  const char* name;
  Pin (*play)(const Machine&);
  Pin pin;

  friend std::ostream& operator<<(std::ostream& out, const PinnedScene& scene) { return out << scene.name; }
};

constexpr std::array kScenes{
    PinnedScene{"Slopes",
                slopes,
                {16676323630828497582U, 465526881925220371U, 8179762006729336559U, 1558471936812964257U}},
    PinnedScene{"Steps",
                steps,
                {15661387785942302812U, 2114531943876176568U, 17010941713483905828U, 13393369566209823447U}},
    PinnedScene{"PushingCrates",
                pushing_crates,
                {8575985366187952282U, 2442133714018995908U, 8702944869797327748U, 513979902112959282U}},
    PinnedScene{"RidingPlatforms",
                riding_platforms,
                {1379765844987686634U, 8934019266562616372U, 9549256190310683389U, 10611547749895168950U}},
    PinnedScene{"BeingPushed",
                being_pushed,
                {2374346184757550812U, 1499569904654456213U, 14574232745102009046U, 2613645947278885998U}},
    PinnedScene{"Resizing",
                resizing,
                {3198522687741296173U, 8960954127817504505U, 16230631354926091847U, 16710865894581868296U}},
    PinnedScene{"TopDownWithFilters",
                top_down_with_filters,
                {16010231297748304357U, 9001404649485003811U, 11559243083371077747U, 3222250588613250499U}},
    PinnedScene{"OneWayTiles",
                one_way_tiles,
                {17571625426304195896U, 11334298640932292009U, 10815077331294492434U, 12868794422424786805U}},
    PinnedScene{"OneWayChain",
                one_way_chain,
                {3242218957868899595U, 5533494612050846284U, 6684915597503945311U, 1062757874984263968U}},
    PinnedScene{"OneWayStaticBody",
                one_way_static_body,
                {1162447418815795181U, 9832335376133069143U, 14461593985180331617U, 12326348650613206541U}},
    PinnedScene{"OneWayKinematicBody",
                one_way_kinematic_body,
                {5040374964470407389U, 942444259449379808U, 9736995561935223575U, 690478077342317633U}},
    PinnedScene{"OneWayOnEverySide",
                one_way_on_every_side,
                {1339914853199089964U, 980777992587821695U, 0U, 17068481285978725335U}},
    PinnedScene{"Followers",
                followers,
                {3666607612717582021U, 13650608753635854121U, 2985019426367347342U, 2908425942483938918U}},
    PinnedScene{"Mixed",
                mixed,
                {11165569992651637511U, 3132079589744302832U, 14132654680694787516U, 12896225797773362407U}},
};

class Pinned : public testing::TestWithParam<PinnedScene> {
 protected:
  static testing::AssertionResult holds_on(const Machine& machine) {
    return matches(GetParam().play(machine), GetParam().pin);
  }
};
INSTANTIATE_TEST_SUITE_P(, Pinned, testing::ValuesIn(kScenes));

TEST_P(Pinned, HoldsForAnyThreadsIndexAndVectorWidthAndAcrossRestores) {
  ASSERT_TRUE(holds_on({}));
  EXPECT_TRUE(holds_on({.config = {.executor = std::make_shared<ThreadExecutor>(3)}}));
  EXPECT_TRUE(holds_on({.config = {.index = Index::kQuadtree, .threads = 2}}));
  EXPECT_TRUE(holds_on({.restores = true}));
  on_each_vector_target([] { EXPECT_TRUE(holds_on({})); });
}

}  // namespace
}  // namespace jostle::pinned
