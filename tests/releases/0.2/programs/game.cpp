// A program written against jostle::jostle 0.2. It checks only what later releases must keep.
//
// Usage: game STORED_FOLDER. With --write after that, it first stores its snapshots there.

#include "../names/cpp.hpp"
#include "check.hpp"

#include <numbers>

using namespace jostle;

namespace frozen {

constexpr double kFrame = 1.0 / 60;
constexpr double kPi = std::numbers::pi;
using Ids = std::vector<BodyId>;

static_assert(JOSTLE_VERSION_MAJOR > 0 || JOSTLE_VERSION_MINOR >= 2);

void run(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step(kFrame);
}

void run(World& world, Navigator& navigator, int steps) {
  for (int i = 0; i < steps; ++i) {
    navigator.steer(0.05);
    world.step(0.05);
  }
}

BodyId find(const World& world, std::uint64_t tag) {
  for (const BodyId id : world.bodies()) {
    if (world.tag(id) == tag) return id;
  }
  return {};
}

/// A body of two unit squares, side by side.
Compound domino() { return Compound({{Box{1, 1}, {{-0.5, 0}}}, {Box{1, 1}, {{0.5, 0}}}}); }

void shapes() {
  const MassProperties both = mass_properties(domino());
  CHECK(near(both.area, 2) && near(both.center, {0, 0}) && near(both.inertia_per_mass, 5.0 / 12));
  CHECK(near(mass_properties(Compound::from_outline({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}})).area,
             3));
  CHECK_REFUSED(Compound(std::vector<CompoundPart>{}));
  World world;
  world.add({.shape = domino()});
  CHECK(world.raycast({0.5, -5}, {0.5, 5}).value().part == 1);
}

void forces() {
  CHECK(!BodyDef{}.rotates && !WorldConfig{}.sleep && Material{}.rolling_resistance == 0);
  World world;
  const BodyId disc = world.add({.shape = Circle{1}, .mass = 2, .rotates = true});
  const BodyId upright = world.add({.position = {10, 0}});
  world.apply_impulse(disc, {0, 2}, {1, 0});
  CHECK(near(world.inertia(disc), 1) && near(world.angular_velocity(disc), 2));
  CHECK(near(world.velocity_at(disc, {1, 0}), {0, 3}));
  world.apply_torque(disc, 60);
  world.apply_force(upright, {60, 0}, {10, 1});
  run(world, 2);  // They act in the first step only.
  CHECK(near(world.angular_velocity(disc), 3, 1e-4) && near(world.velocity(upright), {1, 0}, 1e-4));
  CHECK(world.angle(upright) == 0 && world.angle(disc) > 0);
  CHECK(world.apply_blast({.center = {12, 0}, .radius = 3, .impulse = 9}) == Ids{upright});
  CHECK(world.velocity(upright).x < 0);
}

// The tags of the workshop's bodies. Each joint has the tag of the body that it holds.
enum Tag : std::uint64_t {
  kHinged = 1,
  kRoped,
  kSliding,
  kWelded,
  kWheel,
  kDragged,
  kSleeper,
  kSnapped,
  kPushed,
  kWalker,
  kCrate,
  kLoad,
};

/// One joint of each kind, above a floor at y = 20 that bears a sleeping compound.
World workshop() {
  World world({.gravity = {0, 10}, .sleep = true});
  const BodyId floor = world.add_tiles(
      {.columns = 4, .rows = 1, .solid = {1, 1, 1, 1}, .cell_size = {10, 1}, .origin = {0, 20}});
  world.set_tile_material(floor, {3, 0}, Material{0.125, 0.5, 0.25, 2});
  const auto add = [&](Tag tag, Vec2 at) { return world.add({.position = at, .tag = tag, .rotates = true}); };
  world.remove_joint(world.add_joint(WeldJoint{.b = add(kSnapped, {60, 0}), .anchor = {60, 0}}));
  world.add_joint(
      WeldJoint{.b = find(world, kSnapped), .anchor = {60, 0}, .strength = {.force = 500}, .tag = kSnapped});
  world.add_joint(RevoluteJoint{.b = add(kHinged, {2, 0}),
                                .limits = Limits{-0.25, 0.5},
                                .motor = Motor{0, 0.5},
                                .spring = Spring{0.125, 0.5, 0.25},
                                .strength = {1e4, 2e4},
                                .tag = kHinged});
  world.add_joint(DistanceJoint{.b = add(kRoped, {10, 1}),
                                .anchor_a = {10, 0},
                                .anchor_b = {10, 1},
                                .length = 2,
                                .limits = Limits{0, 3},
                                .tag = kRoped});
  world.add_joint(PrismaticJoint{.b = add(kSliding, {20, 0}),
                                 .anchor = {20, 0},
                                 .limits = Limits{-1, 4},
                                 .motor = Motor{1, 100},
                                 .tag = kSliding});
  world.add_joint(WeldJoint{.a = find(world, kSliding),
                            .b = add(kWelded, {20, -2}),
                            .anchor = {20, -1},
                            .collide = true,
                            .tag = kWelded});
  world.add_joint(
      WheelJoint{.b = add(kWheel, {30, 0}), .anchor = {30, 0}, .motor = Motor{3, 50}, .tag = kWheel});
  world.add_joint(TargetJoint{.body = add(kDragged, {40, 0}),
                              .anchor = {40, 0},
                              .target = Vec2{42, -3},
                              .max_force = 200,
                              .tag = kDragged});
  world.add({.shape = domino(),
             .position = {5, 19.5},
             .material = {.friction = 0.5, .rolling_resistance = 0.125},
             .tag = kSleeper,
             .rotates = true,
             .angular_damping = 0.25,
             .inertia = 3,
             .local_center_of_mass = Vec2{0.25, 0}});
  return world;
}

/// Where the joints of `workshop` take their bodies, whatever the solver.
void has_settled(const World& world) {
  const auto at = [&](Tag tag) { return world.position(find(world, tag)); };
  const auto joint = [&](Tag tag) { return world.joints_of(find(world, tag)).at(0); };
  CHECK(near(world.joint_angle(joint(kHinged)), 0.5, 0.03) && near(length(at(kHinged)), 2, 0.03));
  CHECK(near(at(kRoped), {10, 3}, 0.05) && near(world.joint_travel(joint(kRoped)), 3, 0.05));
  CHECK(near(at(kSliding), {24, 0}, 0.05) && near(at(kWelded), {24, -2}, 0.05));
  CHECK(near(world.angular_velocity(find(world, kWheel)), 3, 0.03) && near(at(kWheel), {30, 0}, 0.1));
  CHECK(near(at(kDragged), {42, -3}, 0.1));
  CHECK(world.is_asleep(find(world, kSleeper)) && near(at(kSleeper), {5, 19.5}, 0.05));
  CHECK(world.joined_bodies(find(world, kWelded)).size() == 2);
}

struct Figures : DebugDraw {
  std::vector<DrawKind> circles;
  void circle(Vec2, double, double, DrawKind kind) override { circles.push_back(kind); }
  void capsule(Vec2, Vec2, double, DrawKind) override {}
  void polygon(std::span<const Vec2>, DrawKind) override {}
  void line(Vec2, Vec2, DrawKind) override {}
  void point(Vec2, DrawKind) override {}
};

void joints() {
  World world = workshop();
  Figures figures;
  world.debug_draw(figures, {.joints = false});
  CHECK(figures.circles == std::vector(7, DrawKind::kDynamic));
  run(world, 360);
  has_settled(world);
  world.wake(find(world, kSleeper));
  CHECK(!world.is_asleep(find(world, kSleeper)));
  world.apply_force(find(world, kSnapped), {5000, 0});
  run(world, 1);
  CHECK(world.broken_joints().size() == 1 && world.broken_joints()[0].tag == kSnapped &&
        world.joints().size() == 6);
  CHECK_REFUSED(world.add_joint(WeldJoint{.a = find(world, kWheel), .b = find(world, kWheel)}));
}

void queries() {
  World world;
  const Ids ids = world.add_many(std::vector<Vec2>{{2, 0}, {0, 4}, {6, 0}});
  world.add({.type = PhysicsType::kStatic, .shape = Box{0.2, 2}, .position = {1, 0}, .layer = 1});
  const NearestOptions people{.filter = {.layers = LayerMask{0}}};
  CHECK(world.nearest_visible({0, 0}, LayerMask{1}, people).at(0).body == ids[1]);
  CHECK(world.nearest_if({0, 0}, [](const Neighbor& n) { return n.distance > 5; }).at(0).body == ids[2]);
  const auto hit = world.raycast_if({0, 0}, {9, 0}, [&](const CastHit& h) { return h.body == ids[2]; });
  CHECK(near(hit.value().point, {5.5, 0}));
  std::vector<BodyPose> poses;
  world.moving_poses(poses);
  CHECK(poses.size() == 3);
}

void meetings() {
  MeetingTracker tracker({.search = {.within = 1}});
  const std::vector<std::uint32_t> ids{4, 7};
  std::vector<Meeting> found;
  double time = 0;
  for (const double x : {9.0, 2.0, 1.5, 9.0}) {
    for (const Meeting& meeting : tracker.begin_frame(time += 5)) found.push_back(meeting);
    tracker.add(ids, std::vector<Aabb>{{{0, 0}, {1, 1}}, {{x, 0}, {x + 1, 1}}});
  }
  for (const Meeting& meeting : tracker.finish()) found.push_back(meeting);
  CHECK(found.size() == 1 && found[0].a == 4 && found[0].b == 7 && found[0].start == 10 &&
        found[0].end == 15);
  CHECK(near(found.at(0).least_gap, 0.5) &&
        near(sphere_distance({0, 0}, {0, 90}), kEarthRadius * kPi / 2, 1e-3));
}

// The tags of the hall's people, by their orders.
enum Order : std::uint64_t { kToPoint = 1, kToArea, kChasing, kFleeing, kWalking, kStopped, kShutOut, kFree };

/// A hall with a pillar in its middle, and a closed room behind x = 26.
World hall() {
  World world({.bounds = Aabb{{0, 0}, {30, 20}}});
  world.add({.type = PhysicsType::kStatic, .shape = Box{1, 8}, .position = {10, 10}});
  world.add({.type = PhysicsType::kStatic, .shape = Box{1, 20}, .position = {26, 10}});
  for (std::uint64_t tag = kToPoint; tag <= kFree; ++tag)
    world.add({.shape = Circle{0.25}, .position = {3, 2.0 * tag + 1}, .tag = tag});
  return world;
}

Navigator give_orders(World& world) {
  Navigator navigator(world, {.crowding_cost = 2,
                              .headway = 0.25,
                              .max_acceleration = 9,
                              .route_interval = 0.5,
                              .speed_by_density = {{1, 1}, {5, 0.25}}});
  navigator.set_cost(3, 2.5);
  navigator.send(find(world, kToPoint), Vec2{15, 10}, 2);
  navigator.send(find(world, kToArea), Goal::area({{18, 16}, {22, 20}}), 2.5);
  navigator.send(find(world, kChasing), Goal::body(find(world, kToPoint), 2), 3);
  navigator.send(find(world, kFleeing), Goal::away_from(Goal::point({1, 9}), 6), 2);
  navigator.walk(find(world, kWalking), {0.125, 0});
  navigator.stop(find(world, kStopped));
  navigator.send(find(world, kShutOut), Vec2{28, 15}, 3);
  navigator.set_priority(find(world, kToPoint), 7);
  return navigator;
}

void orders_are_obeyed(World& world, Navigator& navigator) {
  run(world, navigator, 400);
  const auto at = [&](Order tag) { return world.position(find(world, tag)); };
  const auto status = [&](Order tag) { return to_string(navigator.status(find(world, tag))); };
  for (const Order tag : {kToPoint, kToArea, kChasing, kFleeing}) CHECK(status(tag) == "arrived");
  CHECK(near(at(kToPoint), {15, 10}, 1) && at(kToArea).x > 17.5 && at(kToArea).y > 15.5);
  CHECK(near(at(kChasing), at(kToPoint), 3) && !near(at(kFleeing), {1, 9}, 5));
  CHECK(status(kWalking) == "moving" && near(world.velocity(find(world, kWalking)), {0.125, 0}, 0.05));
  CHECK(status(kShutOut) == "unreachable" && at(kShutOut).x > 23 && at(kShutOut).x < 25.5);
  CHECK(status(kStopped) == "idle" && status(kFree) == "none");
}

void navigation() {
  World world = hall();
  Navigator navigator = give_orders(world);
  const Path path = navigator.find_path({5, 10}, Vec2{15, 10}, 0.25);
  CHECK(path.reaches && path.length() > 13 && path.length() < 16);  // A point's shortest way is 13.04.
  CHECK(!navigator.find_path({5, 10}, Vec2{28, 10}, 0.25).reaches);
  CHECK_REFUSED(navigator.send(find(world, kFree), Vec2{1, 1}, 0));
  orders_are_obeyed(world, navigator);
}

/// Hashes are compared only with others of the same release.
void rollback() {
  World world = hall();
  Navigator navigator = give_orders(world);
  run(world, navigator, 5);
  const WorldSave bodies = world.save();
  const NavigatorSave orders = navigator.save();
  run(world, navigator, 10);
  const std::uint64_t hash = world.hash();
  navigator.stop(find(world, kToPoint));
  world.rollback(bodies);
  navigator.rollback(orders);
  CHECK(world.hash() != hash);
  run(world, navigator, 10);
  CHECK(world.hash() == hash);
  CHECK_REFUSED(world.rollback(WorldSave{}));

  Scene scene;
  const BodyId hero = scene.add("hero", {}).id();
  scene.navigator().walk(hero, {1, 0});
  const SceneSave start = scene.save();
  scene.step();
  CHECK(scene.world().position(hero).x > 0);
  scene.find("hero")->remove();
  scene.step();
  scene.rollback(start);
  CHECK(scene.steps() == 0 && scene.find("hero") != nullptr && scene.world().position(hero) == Vec2{0, 0});
}

/// The workshop at a busy moment: a joint has just broken, a character is pushing, and a force is yet to act.
World busy_workshop() {
  World world = workshop();
  run(world, 60);
  const Material rough{.friction = 0.5};
  const BodyId walker = world.add(
      {.type = PhysicsType::kKinematic, .shape = Box{1, 1}, .position = {12, 19.5}, .tag = kWalker});
  world.add({.shape = domino(), .position = {13.5, 19.5}, .material = rough, .tag = kCrate});
  world.add({.shape = Box{1, 1}, .position = {14, 18.5}, .material = rough, .tag = kLoad, .rotates = true});
  const auto walk = [&] { world.move_and_slide(walker, {0.02, 0.01}, {.bears_weight = true}); };
  for (int i = 0; i < 5; ++i) {
    walk();
    if (i == 4) world.apply_force(find(world, kSnapped), {5000, 0});
    run(world, 1);
  }
  walk();
  const BodyId pushed =
      world.add({.position = {80, 0}, .tag = kPushed, .gravity_scale = 0, .rotates = true, .inertia = 2});
  world.apply_force(pushed, {60, 0});
  world.apply_torque(pushed, 240);
  return world;
}

/// A scene's world with a deep pile, from whose top an entity has just been removed.
std::vector<std::byte> pile() {
  Scene scene({.world = {.gravity = {0, 10}, .bounds = Aabb{{0, 0}, {3, 20}}}});
  for (int i = 0; i < 16; ++i)
    scene.add(i == 15 ? "top" : "crate", {.shape = Box{1, 1}, .position = {1.5, 19.5 - i}});
  for (int i = 0; i < 10; ++i) scene.step();
  scene.find("top")->remove();
  return scene.world().snapshot();
}

template <class Joint>
void describe_joint(Description& text, const char* kind, const JointDef& def) {
  const Joint* j = std::get_if<Joint>(&def);
  if (j == nullptr) return;
  text.line("  kind", kind, j->tag, j->strength.force, j->strength.torque);
  if constexpr (requires { j->collide; }) text.line("  between", j->a, j->b, j->collide);
  if constexpr (requires { j->body; }) text.line("  pulls", j->body, j->target, j->max_force);
  if constexpr (requires { j->axis; }) text.line("  axis", j->axis);
  if constexpr (requires { j->length; }) text.line("  length", j->length);
  if constexpr (requires { j->limits, j->motor; }) {
    if (j->limits) text.line("  limits", j->limits->lower, j->limits->upper);
    if (j->motor) text.line("  motor", j->motor->speed, j->motor->max_force);
  }
  if (const std::optional<Spring> s = j->spring)
    text.line("  spring", s->frequency, s->damping_ratio, s->rest);
}

void describe_joints(Description& text, const World& world) {
  const auto name = [](JointId id) { return BodyId{id.index, id.generation}; };
  for (const JointId id : world.joints()) {
    text.line("joint", name(id), world.joint_anchors(id)[0], world.joint_anchors(id)[1],
              world.joint_angle(id), world.joint_travel(id), world.joint_force(id), world.joint_torque(id));
    describe_joint<RevoluteJoint>(text, "revolute", world.joint(id));
    describe_joint<DistanceJoint>(text, "distance", world.joint(id));
    describe_joint<PrismaticJoint>(text, "prismatic", world.joint(id));
    describe_joint<WeldJoint>(text, "weld", world.joint(id));
    describe_joint<WheelJoint>(text, "wheel", world.joint(id));
    describe_joint<TargetJoint>(text, "target", world.joint(id));
  }
  for (const JointBreak& b : world.broken_joints())
    text.line("broken", name(b.joint), b.a, b.b, b.tag, b.point, b.force, b.torque);
}

/// What 0.1 could tell of a world, and then what 0.2 adds.
Description describe(const World& world) {
  Description text;
  text.add(world);
  text.line("sleep", world.config().sleep, world.stats().asleep);
  for (const BodyId id : world.terrain()) {
    for (int column = 0; world.tile_grid(id) && column < world.tile_grid(id)->columns; ++column) {
      const Material m = world.tile_material(id, {column, 0});
      text.line("tile", id, column, m, m.rolling_resistance, m.surface_speed);
    }
  }
  for (const BodyId id : world.bodies()) {
    const BodyDef d = world.definition(id);
    text.line("rigid", id, d.rotates, d.angular_velocity, d.angular_damping, d.inertia,
              d.local_center_of_mass, d.material.rolling_resistance, d.material.surface_speed,
              world.is_asleep(id));
    if (const auto* compound = d.shape.as<Compound>()) {
      for (const CompoundPart& part : compound->parts())
        text.line("  part", part.shape, part.pose.position, part.pose.angle);
    }
  }
  for (const CollisionEvent& e : world.events()) text.line("parts", e.src, e.dst, e.src_part, e.dst_part);
  describe_joints(text, world);
  return text;
}

Description describe(const World& world, const Navigator& navigator) {
  Description text;
  const NavigatorConfig& c = navigator.config();
  text.line("settings", c.avoid, c.crowding_cost, c.headway, c.max_acceleration, c.route_interval);
  for (const SpeedAtDensity& point : c.speed_by_density) text.line("speed", point.density, point.share);
  for (int layer = 0; layer < 32; ++layer) {
    if (navigator.cost(layer) != 1) text.line("cost", layer, navigator.cost(layer));
  }
  for (const BodyId id : world.bodies()) {
    text.line("order", id, world.tag(id), world.position(id), navigator.status(id));
    if (const auto goal = navigator.goal(id))
      text.line("  goal", goal->points, "areas", goal->areas, "bodies", goal->bodies, goal->within,
                goal->flee_distance);
  }
  return text;
}

World restored(std::span<const std::byte> snapshot) {
  World world;
  world.restore(snapshot);
  return world;
}

void write_snapshots(const std::filesystem::path& folder) {
  store(folder / "workshop.snapshot", busy_workshop().snapshot());
  store(folder / "workshop.snapshot.txt", bytes_of(describe(busy_workshop()).text()));
  store(folder / "pile.snapshot", pile());
  store(folder / "pile.snapshot.txt", bytes_of(describe(restored(pile())).text()));
  World world = hall();
  Navigator navigator = give_orders(world);
  run(world, navigator, 20);
  store(folder / "hall.snapshot", world.snapshot());
  store(folder / "hall.navigator", navigator.snapshot());
  store(folder / "hall.navigator.txt", bytes_of(describe(world, navigator).text()));
}

World stored_world(const std::filesystem::path& folder, const std::string& name) {
  std::string stored = load(folder / name);
  World world = restored(bytes_of(stored));
  CHECK(format_of(stored) == 2 && agrees(describe(world), folder / (name + ".txt")));
  CHECK(agrees(describe(restored(world.snapshot())), folder / (name + ".txt")));
  stored.back() ^= 1;
  CHECK_REFUSED(world.restore(bytes_of(stored)));
  return world;
}

void stored_worlds(const std::filesystem::path& folder) {
  World world = stored_world(folder, "workshop.snapshot");
  run(world, 300);
  has_settled(world);
  const BodyId pushed = find(world, kPushed);
  CHECK(near(world.velocity(pushed), {1, 0}, 1e-4) && near(world.angular_velocity(pushed), 2, 1e-4));

  world = stored_world(folder, "pile.snapshot");
  run(world, 30);
  CHECK(near(world.position(world.bodies().at(14)), {1.5, 5.5}, 0.5));
}

void stored_navigator(const std::filesystem::path& folder) {
  World world = restored(bytes_of(load(folder / "hall.snapshot")));
  Navigator navigator(world);
  std::string stored = load(folder / "hall.navigator");
  navigator.restore(bytes_of(stored));
  CHECK(format_of(stored) == 1 && agrees(describe(world, navigator), folder / "hall.navigator.txt"));
  Navigator copy(world);
  copy.restore(navigator.snapshot());
  CHECK(agrees(describe(world, copy), folder / "hall.navigator.txt"));
  orders_are_obeyed(world, navigator);
  stored.back() ^= 1;
  CHECK_REFUSED(navigator.restore(bytes_of(stored)));
}

int play(const std::filesystem::path& stored, bool is_writing) {
  if (is_writing) write_snapshots(stored);
  for (const auto part : {shapes, forces, joints, queries, meetings, navigation, rollback}) part();
  stored_worlds(stored);
  stored_navigator(stored);
  return failures == 0 ? 0 : 1;
}

}  // namespace frozen

int main(int count, char** arguments) { return count < 2 ? 2 : frozen::play(arguments[1], count > 2); }
