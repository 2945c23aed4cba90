// The pinned scenes of followers, and of everything together.

#include "world/pinned/scenes.hpp"

namespace jostle::pinned {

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

namespace {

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

}  // namespace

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

}  // namespace jostle::pinned
