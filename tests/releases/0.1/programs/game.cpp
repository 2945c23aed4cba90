// A program written against jostle::jostle 0.1. It checks only what later releases must keep.
//
// Usage: game STORED_FOLDER. With --write after that, it first stores its snapshots there.

#include "../names/cpp.hpp"
#include "check.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <unordered_set>

using namespace jostle;

namespace frozen {

constexpr double kFrame = 1.0 / 60;
constexpr double kPi = std::numbers::pi;
using Ids = std::vector<BodyId>;

static_assert(JOSTLE_VERSION_MAJOR > 0 || JOSTLE_VERSION_MINOR >= 1);
static_assert(dot(Vec2{1, 2} + Vec2{2, 2}, {1, -1}) == -1 && cross({1, 0}, perpendicular({1, 0})) == 1);
static_assert(side_of({1, 1}) == Side::kBottom && opposite(Side::kLeft) == Side::kRight);
static_assert((LayerMask{0, 3} | ~LayerMask::all()).bits() == 9 && !LayerMask::none().contains(0));
static_assert(BodyId::from_bits(BodyId{3, 2}.bits()) == BodyId{3, 2} &&
              BodyId{3, 2}.bits() == (3ULL << 32) + 2);
static_assert(!BodyId{} && BodyId{1, 9} < BodyId{2, 1} && Rule::sensor().report && !Rule::none().report);
static_assert(std::is_base_of_v<std::runtime_error, Error>);

void run(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step(kFrame);
}

BodyDef slab(Vec2 min, Vec2 max, PhysicsType type = PhysicsType::kStatic) {
  return {.type = type, .shape = Box{max.x - min.x, max.y - min.y}, .position = Aabb{min, max}.center()};
}

void values() {
  const std::string version =
      std::to_string(JOSTLE_VERSION_MAJOR) + '.' + std::to_string(JOSTLE_VERSION_MINOR);
  CHECK(JOSTLE_VERSION == version + '.' + std::to_string(JOSTLE_VERSION_PATCH));
  CHECK(length({3, 4}) == 5 && normalized({0, -2}) == Vec2{0, -1} && normalized({}) == Vec2{});
  CHECK(direction(kPi / 2) == Vec2{0, 1} && near(rotated({2, 0}, kPi / 6), {std::sqrt(3), 1}));
  CHECK(normal_of(Side::kTop) == Vec2{0, -1} && normal_of(Side::kTop, {0, 1}) == Vec2{0, 1});
  const Aabb box{{0, 0}, {2, 4}};
  CHECK(box.contains({2, 4}) && touches(box, translated(box, {2, 0})) &&
        expanded(box, 1).size() == Vec2{4, 6});
  CHECK(merged(box, {{-1, 1}, {1, 9}}) == Aabb{{-1, 0}, {2, 9}});
  CHECK(to_string(Side::kLeft) == "left" && to_string(Phase::kStay) == "stay" &&
        to_string(Index::kGrid) == "grid");
  CHECK(to_string(EdgeMode::kWrap) == "wrap" && to_string(MoveResponse::kBounce) == "bounce");
  CHECK(std::unordered_set<BodyId>{{1, 1}, {1, 1}, {1, 2}}.size() == 2);

  Random random(7, 1);
  Random copy = random;
  CHECK(random.next() == copy.next() && random.next() != Random(7, 2).next());
  CHECK(random.below(5) < 5 && box.contains(random.point_in(box)) && near(length(random.direction()), 1));
  CHECK(near(random.uniform(), 0.5, 0.5) && near(random.uniform(10, 12), 11, 1));
}

void defaults() {
  const BodyDef body;
  CHECK(body.type == PhysicsType::kDynamic && body.shape == Shape(Circle{0.5}) && body.mass == 1);
  CHECK(body.material == Material{0, 0} && body.layer == 0 && body.gravity_scale == 1 && body.damping == 0);
  CHECK(body.push_priority == 0 && !body.bullet && !body.ignore && !body.one_way);
  const WorldConfig world;
  CHECK(world.gravity == Vec2{} && world.up == Vec2{0, -1} && !world.bounds &&
        world.edges_x == EdgeMode::kSolid);
  CHECK(world.edges_y == EdgeMode::kSolid && world.index == Index::kGrid && world.threads == 0);
  const MoveOptions move;
  CHECK(near(move.max_slope, 50 * kPi / 180) && move.step_height == 0 && !move.snap_distance &&
        !move.top_down);
  CHECK(!move.drop_through && std::isinf(move.max_push_mass) && !move.filter);
  CHECK(Rule{} == Rule{true, true, true} && QueryFilter{}.layers == LayerMask::all() &&
        NearestOptions{}.count == 1);
  CHECK(TileGridDef{}.layer == 31 && TileGridDef{}.cell_size == Vec2{1, 1} && OutlineDef{}.closed);
  CHECK(SceneConfig{}.time_step == kFrame && SceneConfig{}.max_steps_per_update == 8 &&
        !PairOptions{}.within);
}

void geometry() {
  const Shape triangle = ConvexPolygon({{0, 0}, {0, 2}, {2, 0}, {1, 0}});
  CHECK(triangle.as<ConvexPolygon>()->points().size() == 3 && triangle.as<Box>() == nullptr);
  CHECK(bounding_box(Capsule{{0, 0}, {2, 0}, 1}, {{5, 5}, kPi / 2}) == Aabb{{4, 4}, {6, 8}});
  const std::optional<Contact> contact = collide(Circle{1}, {}, Box{2, 2}, {{1.5, 0}});
  CHECK(contact && near(contact->normal, {1, 0}) && near(contact->depth, 0.5) &&
        near(contact->point, {0.75, 0}));
  CHECK(!collide(Circle{1}, {}, Circle{1}, {{2, 0}}));
  const Distance apart = distance(triangle, {}, Circle{0}, {{2, 2}});
  CHECK(near(apart.gap, std::sqrt(2)) && near(apart.point_a, {1, 1}) && near(apart.point_b, {2, 2}));
  const std::optional<Hit> hit = raycast({-4, 0}, {4, 0}, Circle{2}, {});
  CHECK(hit && near(hit->t, 0.25) && near(hit->normal, {-1, 0}) && !hit->started_inside);
  CHECK(raycast({}, {4, 0}, Circle{2}, {}).value().started_inside);
  CHECK(near(shape_cast(Box{2, 2}, {}, {0, 10}, Circle{1}, {{0, 7}}).value().t, 0.5));
  CHECK_REFUSED(Shape(Circle{-1}));
  CHECK_REFUSED(ConvexPolygon({{0, 0}, {4, 0}, {1, 1}, {0, 4}}));
}

class OneByOne final : public Executor {
 public:
  void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
    while (count > 0) task(--count);
  }
  [[nodiscard]] int concurrency() const override { return 3; }
};

std::vector<Pair> sorted(std::vector<Pair> pairs) {
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

void pair_searches() {
  Random random(1);
  std::vector<Vec2> centers;
  std::vector<double> radii;
  std::vector<Pair> expected;
  for (std::uint32_t b = 0; b < 300; ++b) {
    centers.push_back(random.point_in({{0, 0}, {30, 30}}));
    radii.push_back(random.uniform(0.1, 1));
    for (std::uint32_t a = 0; a < b; ++a) {
      if (length(centers[a] - centers[b]) < radii[a] + radii[b]) expected.push_back({a, b});
    }
  }
  for (const PairOptions& options :
       {PairOptions{}, PairOptions{.index = Index::kQuadtree, .threads = 1},
        PairOptions{.executor = std::make_shared<OneByOne>()}, PairOptions{.executor = make_executor(2)}}) {
    const std::vector<Pair> found = find_pairs(centers, radii, options);
    CHECK(sorted(found) == sorted(expected) && count_pairs(centers, radii, options) == expected.size());
    std::vector<Pair> streamed;
    const auto keep = [&](std::span<const Pair> some) {
      streamed.insert(streamed.end(), some.begin(), some.end());
    };
    for_each_pair(centers, radii, keep, options);
    CHECK(streamed == found);
  }
  CHECK(count_pairs_between(Circles{centers, radii}, Circles{centers, radii}) == 2 * expected.size() + 300);

  const std::vector<Aabb> boxes{{{0, 0}, {1, 1}}, {{1, 0}, {2, 1}}, {{8.5, 0}, {10.5, 1}}};
  CHECK(find_pairs(boxes).empty() && find_pairs(boxes, {.within = 0}) == std::vector<Pair>{{0, 1}});
  CHECK(find_pairs(boxes, {.wrap = Aabb{{0, 0}, {10, 10}}}) == std::vector<Pair>{{0, 2}});
  CHECK(find_pairs_between(std::span(boxes).subspan(2), boxes) == std::vector<Pair>{{0, 2}});
  CHECK_REFUSED(find_pairs(centers, std::span(radii).first(5)));
}

void try_index(SpatialIndex& index) {
  const IndexItemId a = index.insert(Circle{1}, {}, 5);
  const IndexItemId b = index.insert(Box{2, 2}, {{9, 0}});
  CHECK(index.pairs().empty() && index.pairs(7.0).size() == 1 && index.item(a).tag == 5);
  index.move(b, {{1.5, 0}});
  CHECK(index.pairs() == std::vector<IndexItemPair>{{a, b}} && index.colliding_with(a) == std::vector{b});
  CHECK(index.overlapping(Circle{0.1}, {{2.4, 0}}) == std::vector{b});
  for (const IndexItem& item : index) CHECK(index.contains(item.id));
  CHECK(index.remove(a) && !index.remove(a) && index.size() == 1);
  CHECK_REFUSED(index.item(a));
}

void indexes() {
  HashGrid grid;
  try_index(grid);
  HashGrid moved = std::move(grid);
  moved.clear();
  CHECK(moved.empty());
  Quadtree tree({.max_items = 1, .max_depth = 8});
  try_index(tree);
  CHECK(tree.cells().front().depth == 0);
}

void properties() {
  World world;
  const BodyId other = world.add({.position = {50, 50}});
  const BodyId id = world.add({});
  world.set_position(id, {1, 2});
  world.set_angle(id, 0.5);
  world.set_velocity(id, {3, 4});
  world.set_shape(id, Box{1, 2});
  world.set_mass(id, 2);
  world.set_material(id, {.restitution = 0.25, .friction = 0.75});
  world.set_layer(id, 6);
  world.set_tag(id, ~std::uint64_t{0});
  world.set_gravity_scale(id, -1);
  world.set_damping(id, 7);
  world.set_push_priority(id, 8);
  world.set_bullet(id, true);
  world.set_ignore(id, other);
  world.set_one_way(id, Side::kLeft);
  const BodyId copy = world.add(world.definition(id));
  CHECK(world.pose(copy) == Pose{{1, 2}, 0.5} && world.velocity(copy) == Vec2{3, 4} && world.mass(copy) == 2);
  CHECK(world.shape(copy) == Shape(Box{1, 2}) && world.material(copy) == Material{0.25, 0.75});
  CHECK(world.layer(copy) == 6 && world.tag(copy) == ~std::uint64_t{0} && world.gravity_scale(copy) == -1);
  CHECK(world.damping(copy) == 7 && world.push_priority(copy) == 8 && world.is_bullet(copy));
  CHECK(world.ignore(copy) == other && world.one_way(copy) == Side::kLeft);
  world.apply_impulse(id, {2, 0});
  world.steer(id, {4, 100}, 10, 0.5);
  CHECK(near(world.velocity(id), {4, 9}));
  world.set_type(id, PhysicsType::kNone);
  CHECK(world.query_point({1, 2}) == Ids{copy});

  const std::uint64_t before = world.hash();
  CHECK_REFUSED(world.set_position(id, {std::nan(""), 0}));
  CHECK_REFUSED(world.add({.mass = 0}));
  CHECK_REFUSED(world.set_layer(id, 32));
  CHECK_REFUSED(world.step(-1));
  CHECK(world.hash() == before && world.remove(id) && !world.remove(id) && !world.contains(id));
  CHECK_REFUSED(world.position(id));
  CHECK(world.add({}) != id);
}

void response() {
  World world({.gravity = {0, 10}, .bounds = Aabb{{-20, -20}, {20, 0}}, .edges_x = EdgeMode::kWrap});
  const BodyId resting = world.add({.position = {0, -3}});
  const BodyId sliding =
      world.add({.shape = Box{1, 1}, .position = {5, -0.5}, .velocity = {2, 0}, .material = {0, 0.5}});
  const BodyId flying = world.add({.position = {19, -10}, .velocity = {1, 0}, .gravity_scale = 0});
  world.set_material(world.edges(), {.friction = 0.5});
  run(world, 180);
  CHECK(near(world.position(resting), {0, -0.5}, 0.02) && near(world.position(flying), {-18, -10}, 1e-4));
  CHECK(near(world.position(sliding).x, 5 + 2 * 2 / (2 * 0.5 * 10), 0.05) && world.angle(sliding) == 0);
  const std::vector<CollisionEvent> support = world.contacts_of(resting);
  CHECK(support.size() == 1 && support[0].dst == world.edges() && support[0].side == Side::kBottom);
  CHECK(near(support.at(0).normal, {0, 1}, 1e-6) && near(support.at(0).impulse, 10 * kFrame, 0.01));

  World table;
  const BodyId cue = table.add({.velocity = {6, 0}, .material = {.restitution = 1}});
  const BodyId target = table.add({.position = {3, 0}});
  run(table, 60);
  CHECK(near(table.velocity(cue), {}, 1e-3) && near(table.velocity(target), {6, 0}, 1e-3));
  table.add(slab({50, -5}, {50.01, 5}));
  table.set_velocity(target, {1e5, 0});
  run(table, 1);
  CHECK(table.position(target).x < 50);
}

void events() {
  World world;
  world.set_rules(1, {2, 3}, Rule::sensor());
  world.set_rule(1, 4, Rule::none());
  const BodyId walker = world.add({.velocity = {6, 0}, .layer = 1, .tag = 11});
  const BodyId zone = world.add({.type = PhysicsType::kStatic, .position = {2.05, 0}, .layer = 2, .tag = 22});
  world.add({.type = PhysicsType::kStatic, .position = {4, 0}, .layer = 4});
  std::string phases;
  for (int i = 0; i < 60; ++i) {
    world.step(kFrame);
    for (const CollisionEvent& event : world.events()) {
      phases += to_string(event.phase)[0];
      CHECK(event.src == walker && event.dst == zone && event.src_tag == 11 && event.dst_layer == 2);
      CHECK(swapped(event).normal == -event.normal && world.events_between(2, 1).at(0).src == zone);
      CHECK(world.events_of(zone).at(0).dst_tag == 11 && event.impulse == 0);
    }
  }
  CHECK(phases.size() > 15 && phases == 'b' + std::string(phases.size() - 2, 's') + 'e');
  CHECK(near(world.position(walker), {6, 0}, 1e-4));

  const BodyId aura = world.add({.shape = Circle{2}, .layer = 5});
  world.follow(aura, walker, {0, 1});
  const BodyId shot = world.add(
      {.shape = Circle{0.01}, .position = {6, -50}, .velocity = {0, 6000}, .layer = 3, .bullet = true});
  world.step(kFrame);
  CHECK(world.events_between(3, 1).at(0).src == shot &&
        near(world.events_between(3, 1).at(0).time, 0.495, 0.01));
  CHECK(world.leader(aura) == walker && near(world.position(aura), world.position(walker) + Vec2{0, 1}));
  world.unfollow(aura);
  CHECK(!world.leader(aura));
}

void terrain_and_queries() {
  World world;
  const TileGridDef def{
      .columns = 3, .rows = 1, .solid = {0, 0, 1}, .cell_size = {2, 2}, .origin = {10, -1}, .tag = 9};
  CHECK(def.bounds() == Aabb{{10, -1}, {16, 1}} && def.cell_at({12, 0}) == Cell{1, 0} &&
        !def.cell_at({0, 0}));
  CHECK(def.nearest_cell({99, 99}) == Cell{2, 0} && def.cell_box({1, 0}).center() == Vec2{13, 0});
  const BodyId grid = world.add_tiles(def);
  const BodyId hill = world.add_outline({.points = {{20, -1}, {24, -1}, {22, 0}, {24, 1}, {20, 1}}});
  const std::vector<Vec2> places{{2, 0}, {5, 0}};
  const Ids ids = world.add_many(places, {.layer = 1});
  CHECK(world.terrain() == Ids{grid, hill} && world.bodies() == ids && world.size() == 2 &&
        world.is_terrain(hill));
  CHECK(world.outline(hill)->points.size() == 5 && !world.tile_grid(hill) &&
        world.type(grid) == PhysicsType::kStatic);

  const CastHit wall = world.raycast({0, 0}, {28, 0}, {.layers = {kTerrainLayer}}).value();
  CHECK(wall.body == grid && wall.tag == 9 && wall.cell == Cell{2, 0} && near(wall.t, 0.5) &&
        near(wall.normal, {-1, 0}));
  world.set_tile(grid, {2, 0}, false);
  CHECK(!world.tile(grid, {2, 0}) && world.raycast_all({0, 0}, {28, 0}).size() == 3);
  CHECK(world.shape_cast(Box{1, 1}, {}, {8, 0}, {.ignore = ids[0]}).value().body == ids[1]);
  CHECK(world.query_point({21, 0}) == Ids{hill} && world.query_point({23.5, 0}).empty());
  CHECK(world.query_box({{0, -1}, {4.5, 1}}) == Ids{ids[0]} &&
        world.query_shape(Circle{1.1}, {{3.5, 0}}) == ids);
  const std::vector<Neighbor> found = world.nearest({6, 0}, {.count = 5, .max_distance = 9});
  CHECK(found.size() == 2 && found[0].body == ids[1] && near(found[0].distance, 0.5));

  const Batch<BodyId> inside = world.query_point_batch(places);
  CHECK(inside.size() == 2 && inside[1][0] == ids[1] && inside.items == ids && inside.starts.back() == 2);
  CHECK(world.query_box_batch(std::array{Aabb{{0, -1}, {9, 1}}}).items == ids);
  CHECK(world.query_shape_batch(Circle{1}, std::array{Pose{{6, 0}}}).items == Ids{ids[1]});
  const std::array rays{Ray{{0, 0}, {9, 0}}, Ray{{0, 5}, {9, 5}}};
  CHECK(world.raycast_batch(rays)[0] && !world.raycast_batch(rays)[1] &&
        world.raycast_all_batch(rays)[0].size() == 2);
  CHECK(near(world.shape_cast_batch(Circle{0.5}, std::array{ShapeCast{{}, {2, 0}}})[0].value().t, 0.5));
  CHECK(world.nearest_batch(places)[1][0].body == ids[1]);

  std::vector<Vec2> out(2);
  std::vector<std::uint64_t> tags(2, 7);
  world.set_positions(ids, std::vector<Vec2>{{0, 9}, {5, 9}});
  world.set_velocities(ids, places);
  world.steer(ids, out, 1, 1);
  world.velocities(ids, out);
  CHECK(near(out[0], {1, 0}) && near(out[1], {4, 0}));
  world.positions(ids, out);
  world.tags(ids, tags);
  CHECK(out[1] == Vec2{5, 9} && tags[1] == 0);
  CHECK_REFUSED(world.add_many(std::vector<BodyDef>{{}, {.layer = -1}}));
  CHECK(world.remove_many(ids) == 2 && world.size() == 0);
}

void characters() {
  World world;
  const BodyId ground = world.add(slab({-100, 0}, {100, 10}));
  world.add(slab({20, -3}, {100, 0}));
  const BodyId wall = world.add(slab({60, -50}, {70, -3}));
  const BodyId hero = world.add(slab({-4, -30}, {4, -18}, PhysicsType::kKinematic));
  const MoveResult landing = world.move_and_slide(hero, {0, 100});
  CHECK(landing.on_floor && landing.floor == ground && near(landing.floor_normal, {0, -1}));
  CHECK(near(landing.position, {0, -6}, 0.05) && landing.hits.at(0).side == Side::kBottom &&
        near(landing.onward, {}));
  CHECK(near(world.preview_move(hero, {100, 0}).position.x, 16, 0.05));
  const MoveResult walk = world.move_and_slide(hero, {100, 0}, {.step_height = 4});
  CHECK(near(walk.position, {56, -9}, 0.05) && walk.on_wall && near(walk.wall_normal, {-1, 0}));
  const auto ghost = [&](const MoveHit& hit) {
    return hit.body == wall ? MoveResponse::kPass : MoveResponse::kSlide;
  };
  CHECK(near(world.preview_move(hero, {30, 0}, {.filter = ghost}).position.x, 86, 0.05));
  CHECK(world.try_resize(hero, Box{8, 6}) && near(world.position(hero).y, -6, 0.05) &&
        !world.try_resize(hero, Box{8, 99}, Side::kTop));

  BodyDef ledge = slab({-60, -22}, {-20, -20}, PhysicsType::kKinematic);
  ledge.one_way = Side::kTop;
  ledge.velocity = {-6, 0};
  const BodyId lift = world.add(ledge);
  world.set_position(hero, {-40, -3});
  CHECK(!world.move_and_slide(hero, {0, -40}).on_ceiling &&
        world.move_and_slide(hero, {0, 40}).floor == lift);
  run(world, 60);
  CHECK(near(world.position(hero).x, -46, 0.05) && near(world.footing(hero).floor_velocity, {-6, 0}, 1e-4));
  CHECK(world.move_and_slide(hero, {0, 40}, {.drop_through = true}).floor == ground);
  const BodyId crate = world.add(slab({-40, -6}, {-34, 0}, PhysicsType::kDynamic));
  CHECK(near(world.preview_move(hero, {10, 0}, {.max_push_mass = 0.5}).position.x, -44, 0.1));
  world.move_and_slide(hero, {10, 0});
  CHECK(near(world.position(crate).x, -29, 0.1));
  CHECK_REFUSED(world.move_and_slide(crate, {1, 0}));
}

void flow_fields() {
  FlowField field({.columns = 3, .rows = 2, .solid = {0, 1, 0, 0, 0, 0}});
  field.set_goals({{2.5, 0.5}});
  CHECK(near(field.distance({0.5, 0.5}), 4) && near(field.direction({0.5, 0.5}), {0, 1}) &&
        field.tile({1, 0}));
  FlowField blocked = field;
  blocked.set_tile({1, 1}, true);
  const std::vector<Vec2> points{{2.5, 0.5}, {0.5, 0.5}};
  blocked.set_goals(std::span(points).first(1), kAnyDistance);
  std::vector<double> distances(2);
  std::vector<Vec2> directions(2);
  blocked.distances(points, distances);
  field.directions(points, directions);
  CHECK(distances[0] == 0 && std::isinf(distances[1]) && directions[0] == Vec2{} &&
        near(directions[1], {0, 1}));
}

class Collector : public Behavior {
 public:
  explicit Collector(double speed) : speed_(speed) {}
  void on_update(Entity& self, double /*dt*/) override { self.set_velocity({speed_, 0}); }
  void on_collision_begin(const Collision& collision) override {
    if (collision.is_with("coin") && collision.side == Side::kRight && collision.dst->remove()) log += 'b';
  }
  void on_collision(const Collision& /*collision*/) override { log += 'c'; }
  void on_collision_end(const Collision& /*collision*/) override { log += 'e'; }

  std::string log;

 private:
  double speed_;
};

void scenes() {
  SceneManager scenes;
  Scene& level = scenes.add("level", {.time_step = 0.25, .max_steps_per_update = 4});
  level.world().set_rule(0, 1, Rule::sensor());
  Entity& player = level.add("player");
  const BodyId coin =
      level.add("coin", {.type = PhysicsType::kStatic, .position = {1.7, 0}, .layer = 1}).id();
  Collector& collector = player.add_behavior<Collector>(2.0);
  int updates = 0;
  const Behavior& counter = player.on_update([&](Entity&, double dt) { updates += dt == 0.25; });
  CHECK(near(scenes.update(0.875), 0.5) && level.steps() == 3 && updates == 3 &&
        player.remove_behavior(counter));
  CHECK(collector.log.starts_with('b') && collector.log.ends_with('e') &&
        player.behavior<Collector>() == &collector);
  CHECK(level.find(coin) == nullptr && level.find("player") == &player &&
        level.entities() == std::vector{&player});
  level.update(10);
  CHECK(level.steps() == 7 && near(level.dropped_time(), 9) && updates == 3 &&
        near(player.position().x, 3.5, 1e-4));
  CHECK_REFUSED(level.world().step(1));

  Scene& saved = scenes.add("saved", {}, level.world().snapshot());
  Entity& twin = saved.adopt("player", player.id());
  CHECK(twin.position() == player.position() && &twin.scene() == &saved && scenes.current_name() == "level");
  twin.set_active(false);
  scenes.switch_to("saved");
  scenes.update(0.05);
  CHECK(twin.position() == player.position() && twin.type() == PhysicsType::kDynamic && !twin.is_active());
  CHECK(scenes.remove("saved") && scenes.current() == nullptr && scenes.find("level") == &level);
}

std::uint64_t hash_of_a_crowd(WorldConfig config, bool with_rollback) {
  config.bounds = Aabb{{0, 0}, {20, 20}};
  World world(config);
  Random random(2);
  for (int i = 0; i < 200; ++i)
    world.add({.position = random.point_in(*config.bounds), .velocity = random.direction()});
  run(world, 5);
  if (with_rollback) {
    const std::vector<std::byte> saved = world.snapshot();
    run(world, 3);
    World moved = std::move(world);
    moved.restore(saved);
    world = std::move(moved);
  }
  run(world, 5);
  return world.hash();
}

void same_bits() {
  const std::uint64_t expected = hash_of_a_crowd({.threads = 1}, false);
  CHECK(hash_of_a_crowd({.index = Index::kQuadtree}, true) == expected);
  CHECK(hash_of_a_crowd({.executor = std::make_shared<OneByOne>()}, false) == expected);
}

// Stored snapshots

enum Role : std::uint64_t {
  kRider = 1001,
  kGhost,
  kLift,
  kVeil,
  kAura,
  kPickup,
  kStacked,
  kLeaver,
  kBuried,
  kHalfway
};

BodyDef cast_as(Role role, BodyDef def) {
  def.tag = role;
  return def;
}

BodyDef with_velocity(BodyDef def, Vec2 velocity) {
  def.velocity = velocity;
  return def;
}

BodyId find(const World& world, Role role) {
  for (const BodyId id : world.bodies()) {
    if (world.tag(id) == role) return id;
  }
  return {};
}

/// Something for every section and every flag of the snapshot's format.
World world_with_everything() {
  World world({.gravity = {0, 10}, .bounds = Aabb{{-50, -40}, {50, 0}}, .edges_x = EdgeMode::kWrap});
  world.set_material(world.edges(), {0, 0.6});
  world.set_tag(world.edges(), ~std::uint64_t{0});
  world.set_rule(0, 1, Rule::sensor());
  world.set_rule(2, 2, {.stay = false});
  world.set_rule(3, 31, {.report = false});
  world.set_rule(4, 0, Rule::none());
  const BodyId grid = world.add_tiles({4, 2, {0, 0, 0, 1, 1, 1, 0, 1}, {2, 1}, {-48, -2}, {0.1, 0.5}, 31, 5});
  world.add_tiles(
      {.columns = 2, .rows = 1, .solid = {1, 1}, .origin = {-48, -20}, .layer = 30, .one_way = Side::kLeft});
  world.add_outline(
      {.points = {{-38, 0}, {-34, 0}, {-34, -3}, {-36, -1}, {-38, -3}}, .material = {0.2, 0.3}, .tag = 6});
  world.add_outline({.points = {{-30, -9}, {-26, -10}, {-22, -9}}, .closed = false, .one_way = Side::kTop});

  const Material rough{0, 0.6};
  world.add(
      {.shape = Capsule{{-0.5, 0}, {0.5, 0}, 0.25}, .position = {-46, -1.25}, .material = rough, .layer = 2});
  world.add({.shape = Box{1, 1}, .position = {-20, -0.5}, .mass = 3, .material = rough});
  world.add(cast_as(kStacked, {.shape = Box{0.8, 1}, .position = {-20, -1.5}, .material = rough}));
  world.add({.shape = Box{1, 1}, .position = {-17, -0.5}, .layer = 2});
  world.add({.shape = Box{1, 1}, .position = {-17, -1.5}, .layer = 2});
  world.add({.position = {-14, -0.5}, .layer = 3, .push_priority = 100});
  const BodyId spare = world.add({.type = PhysicsType::kNone, .position = {0, -30}});
  world.add({.shape = ConvexPolygon({{0, 0}, {1, 0}, {1.5, 1}, {0, 1}}),
             .position = {-10, -30},
             .angle = 0.7,
             .velocity = {1, 0},
             .material = {0.5, 0.25},
             .layer = 4,
             .gravity_scale = 0.1,
             .damping = 0.5,
             .bullet = true,
             .ignore = spare,
             .one_way = Side::kBottom});
  world.add(cast_as(kLeaver, {.position = {-11, -0.5}}));
  world.add(cast_as(kBuried, {.shape = Circle{0.3}, .position = {-43, -0.3}}));
  world.add({.position = {44, -0.5}, .tag = 77});
  world.add(with_velocity(slab({42, -4}, {46, -1.2}, PhysicsType::kKinematic), {0, 0.6}));

  world.add(cast_as(kLift, with_velocity(slab({0, -10}, {6, -9}, PhysicsType::kKinematic), {1, 0})));
  const BodyId rider = world.add(cast_as(kRider, slab({2, -13}, {3, -11}, PhysicsType::kKinematic)));
  world.move_and_slide(rider, {0, 5}, {.max_slope = 0.5, .step_height = 0.25});
  world.follow(world.add(cast_as(kAura, {.shape = Circle{2}, .layer = 1})), rider, {0.5, -0.25});
  const BodyId veil = world.add(cast_as(kVeil, slab({20, -30}, {24, -20})));
  const BodyId ghost = world.add(cast_as(kGhost, slab({16, -26}, {17, -25}, PhysicsType::kKinematic)));
  world.add(cast_as(kPickup, {.type = PhysicsType::kStatic, .position = {18.5, -25.5}, .layer = 1}));
  world.remove(world.add({}));
  run(world, 45);

  // Writes that the next step has yet to see.
  world.remove(find(world, kLeaver));
  world.remove(world.add({}));
  world.set_tile(grid, {2, 1}, true);
  world.add(cast_as(kHalfway, {.position = {30, -35}}));
  world.move_and_slide(ghost, {5.5, 0}, {.top_down = true, .filter = [veil](const MoveHit& hit) {
                                           return hit.body == veil ? MoveResponse::kPass
                                                                   : MoveResponse::kSlide;
                                         }});
  return world;
}

World world_before_any_step() {
  World world({.up = {0, 1},
               .bounds = Aabb{{1e9, 1e9}, {1e9 + 8, 1e9 + 4}},
               .edges_x = EdgeMode::kOpen,
               .edges_y = EdgeMode::kWrap});
  world.add({.position = {1e9 + 1, 1e9 + 1}, .velocity = {0.1, 0}});
  return world;
}

/// What a description cannot show comes to light in the next steps.
void goes_on(World& world) {
  const BodyId rider = find(world, kRider);
  const BodyId ghost = find(world, kGhost);
  const Vec2 start = world.position(rider);
  const Vec2 in_veil = world.position(ghost);
  CHECK(world.footing(rider).floor == find(world, kLift));
  world.step(kFrame);
  const auto has = [&](BodyId id, auto test) { return std::ranges::any_of(world.events_of(id), test); };
  CHECK(has(ghost, [](const CollisionEvent& e) { return e.dst_tag == kPickup && e.phase == Phase::kBegin; }));
  CHECK(has(world.edges(),
            [](const CollisionEvent& e) { return e.dst_tag == kLeaver && e.phase == Phase::kEnd; }));
  CHECK(world.events_of(find(world, kStacked)).size() == 1 && world.events_between(2, 2).empty());
  CHECK(world.events_of(find(world, kStacked)).at(0).phase == Phase::kStay);
  CHECK(world.position(find(world, kBuried)).y < -1 && near(world.position(ghost), in_veil));
  run(world, 59);
  CHECK(near(world.position(rider), start + Vec2{1, 0}, 0.02));
  CHECK(near(world.position(find(world, kAura)), world.position(rider) + Vec2{0.5, -0.25}));
  CHECK(near(world.position(find(world, kStacked)), {-20, -1.5}, 0.03) &&
        world.position(find(world, kHalfway)).y > -31);
}

/// Also says which ids the world gives out next.
Description describe(std::span<const std::byte> snapshot) {
  World world;
  world.restore(snapshot);
  Description description;
  description.add(world);
  for (int i = 0; i < 3; ++i) description.line("next id", world.add({}));
  return description;
}

void write_snapshots(const std::filesystem::path& folder) {
  store(folder / "everything.snapshot", world_with_everything().snapshot());
  store(folder / "unstepped.snapshot", world_before_any_step().snapshot());
  store(folder / "empty.snapshot", World().snapshot());
  for (const std::string name : {"everything", "unstepped", "empty", "format-1"})
    store(folder / (name + ".snapshot.txt"),
          bytes_of(describe(bytes_of(load(folder / (name + ".snapshot")))).text()));
}

void stored_snapshots(const std::filesystem::path& folder) {
  for (const std::string name : {"everything", "unstepped", "empty", "format-1"}) {
    std::string stored = load(folder / (name + ".snapshot"));
    CHECK(describe(bytes_of(stored)).matches(folder / (name + ".snapshot.txt")));
    World world;
    world.restore(bytes_of(stored));
    CHECK(describe(world.snapshot()).matches(folder / (name + ".snapshot.txt")));
    name == "everything" ? goes_on(world) : run(world, 5);
    stored.back() ^= 1;
    CHECK_REFUSED(world.restore(bytes_of(stored)));
  }
}

int play(const std::filesystem::path& stored, bool is_writing) {
  if (is_writing) write_snapshots(stored);
  for (const auto part : {values, defaults, geometry, pair_searches, indexes, properties, response, events,
                          terrain_and_queries, characters, flow_fields, scenes, same_bits}) {
    part();
  }
  stored_snapshots(stored);
  return failures == 0 ? 0 : 1;
}

}  // namespace frozen

int main(int count, char** arguments) { return count < 2 ? 2 : frozen::play(arguments[1], count > 2); }
