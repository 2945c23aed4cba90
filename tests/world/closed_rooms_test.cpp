// Walls win. Whatever happens in a closed room, nothing gets into its walls or through them. The check uses
// geometry of its own, so it shares no mistake with the library. Each new feature belongs in
// `Room::play_frame`.

#include "world/rigid/playground.hpp"

#include <cstdlib>

namespace jostle {
namespace {

enum class Walls : std::uint8_t { kTiles, kChain, kOutlines, kBoxes, kEdges };
constexpr int kWallKinds = 5;

/// The room is two cells of this size, side by side, with a divider between them.
constexpr Vec2 kCell{8, 6};
/// A body may be in a wall by this share of its size, which is twice the library's tolerance.
constexpr double kAllowedShare = 0.01;

Vec2 turned_by(Vec2 v, double angle) {
  return {v.x * std::cos(angle) - v.y * std::sin(angle), v.x * std::sin(angle) + v.y * std::cos(angle)};
}

/// How far a shape reaches from its origin along a unit vector in its own frame.
double reach(const Shape& shape, Vec2 way) {
  if (const auto* compound = shape.as<Compound>()) {
    double furthest = -HUGE_VAL;
    for (const auto& [part, pose] : compound->parts())
      furthest = std::max(furthest, dot(pose.position, way) + reach(part, turned_by(way, -pose.angle)));
    return furthest;
  }
  if (const auto* circle = shape.as<Circle>()) return circle->radius;
  if (const auto* box = shape.as<Box>())
    return (std::abs(way.x) * box->width + std::abs(way.y) * box->height) / 2;
  if (const auto* capsule = shape.as<Capsule>())
    return std::max(dot(capsule->a, way), dot(capsule->b, way)) + capsule->radius;
  double furthest = -HUGE_VAL;
  for (const Vec2 point : shape.as<ConvexPolygon>()->points()) furthest = std::max(furthest, dot(point, way));
  return furthest;
}

class Room {
 public:
  Room(std::uint64_t seed, bool is_rigid)
      : random_(seed),
        kind_(static_cast<Walls>(seed % kWallKinds)),
        is_rigid_(is_rigid),
        scale_(std::pow(16.0, random_.uniform(-1, 1))),
        tilt_(kind_ == Walls::kTiles || kind_ == Walls::kEdges || random_.below(2) == 0
                  ? 0
                  : random_.uniform(-1, 1)),
        origin_(random_.direction() * (random_.below(2) * 1000 * scale_)),
        divider_(kind_ == Walls::kTiles ? 1 : (kind_ == Walls::kChain ? 0 : 0.02)),
        top_down_(random_.below(3) == 0),
        top_speed_(std::pow(10.0, random_.uniform(0, 3.5))),
        world_(config()) {
    add_walls();
    for (std::uint32_t i = 0, count = 6 + random_.below(30); i < count; ++i) add_inmate(i % 5 == 0);
    for (std::uint32_t i = random_.below(4); i > 0; --i) add_pusher();
    for (std::uint32_t i = is_rigid_ ? random_.below(6) : 0; i > 0; --i) join_inmates();
  }

  [[nodiscard]] std::size_t size() const { return inmates_.size(); }

  testing::AssertionResult play_frame() {
    for (const Inmate& inmate : inmates_) inmate.is_character ? walk(inmate) : disturb(inmate);
    for (const BodyId pusher : pushers_) drive(pusher);
    if (testing::AssertionResult held = check("a move"); !held) return held;
    if (random_.below(50) == 0) world_.rollback(world_.save());
    world_.step(kDt);
    return check("a step");
  }

 private:
  struct Inmate {
    BodyId id;
    Shape shape;
    double size = 0;
    int cell = 0;
    bool is_character = false;
  };

  [[nodiscard]] double width() const { return 2 * kCell.x + divider_; }
  [[nodiscard]] Vec2 in_world(Vec2 local) const { return origin_ + turned_by(local * scale_, tilt_); }
  [[nodiscard]] Aabb cell_box(int cell) const {
    const double left = cell * (kCell.x + divider_);
    return {{left, 0}, {left + kCell.x, kCell.y}};
  }
  Vec2 place_in(int cell) { return in_world(random_.point_in(expanded(cell_box(cell), -1))); }
  Shape any_shape(double size) {
    return is_rigid_ ? random_rigid_shape(random_, size) : random_shape(random_, size);
  }
  Vec2 any_velocity() { return random_.direction() * (scale_ * top_speed_ * random_.uniform()); }

  [[nodiscard]] WorldConfig config() const {
    WorldConfig config{.gravity = {0, top_down_ ? 0 : 20 * scale_}, .threads = 1, .sleep = is_rigid_};
    if (kind_ == Walls::kEdges) config.bounds = Aabb{origin_, in_world({width(), kCell.y})};
    return config;
  }

  void add_slab(Aabb box) {
    if (kind_ == Walls::kOutlines) {
      world_.add_outline({.points = {in_world(box.min), in_world({box.max.x, box.min.y}), in_world(box.max),
                                     in_world({box.min.x, box.max.y})}});
    } else {
      world_.add({.type = PhysicsType::kStatic,
                  .shape = Box{box.size().x * scale_, box.size().y * scale_},
                  .position = in_world((box.min + box.max) / 2),
                  .angle = tilt_,
                  .material = {0, 0.5}});
    }
  }

  void add_walls() {
    const double right = width();
    if (kind_ == Walls::kTiles) {
      std::vector<std::string> rows(8, "#........#........#");
      rows.front() = rows.back() = std::string(19, '#');
      world_.add_tiles(tiles(rows, scale_, in_world({-1, -1})));
    } else if (kind_ == Walls::kChain) {
      const std::vector<Vec2> corners{{kCell.x, kCell.y}, {kCell.x, 0}, {0, 0},      {0, kCell.y},
                                      {right, kCell.y},   {right, 0},   {kCell.x, 0}};
      OutlineDef chain{.closed = false};
      for (const Vec2 corner : corners) chain.points.push_back(in_world(corner));
      world_.add_outline(chain);
    } else {
      add_slab({{kCell.x, 0}, {kCell.x + divider_, kCell.y}});
      if (kind_ == Walls::kEdges) return;
      const double thick = random_.below(2) == 0 ? 0.02 : 1;
      for (const double y : {-thick, kCell.y}) add_slab({{-thick, y}, {right + thick, y + thick}});
      for (const double x : {-thick, right}) add_slab({{x, 0}, {x + thick, kCell.y}});
    }
  }

  void add_inmate(bool is_character) {
    const double size = scale_ * random_.uniform(0.15, 1);
    Inmate inmate{{}, any_shape(size), 2 * size, static_cast<int>(random_.below(2)), is_character};
    inmate.id = world_.add({.type = is_character ? PhysicsType::kKinematic : PhysicsType::kDynamic,
                            .shape = inmate.shape,
                            .position = place_in(inmate.cell),
                            .angle = random_.below(2) * random_.uniform(0, 6),
                            .mass = std::pow(10.0, random_.uniform(-1, 2)),
                            .material = {random_.below(3) * 0.5, random_.below(2) * 0.8},
                            .push_priority = static_cast<int>(random_.below(8) / 7),
                            .bullet = !is_character && random_.below(10) == 0,
                            .rotates = is_rigid_ && random_.below(4) > 0});
    if (is_character) world_.move_and_slide(inmate.id, {});
    inmates_.push_back(inmate);
  }

  void add_pusher() {
    pushers_.push_back(
        world_.add({.type = PhysicsType::kKinematic,
                    .shape = any_shape(scale_ * random_.uniform(0.5, 5)),
                    .position = place_in(0),
                    .one_way = random_.below(4) == 0 ? std::optional(Side::kTop) : std::nullopt,
                    .angular_velocity = is_rigid_ ? random_.uniform(-5, 5) : 0}));
  }

  /// The two may be in different cells, so the joint pulls them against the divider.
  void join_inmates() {
    const std::uint32_t first = random_.below(static_cast<std::uint32_t>(inmates_.size() - 1));
    const BodyId a = inmates_[first].id;
    const BodyId b = inmates_[first + 1].id;
    world_.add_joint(random_joint(random_, a, b, world_.position(a), world_.position(b)));
  }

  void walk(const Inmate& character) {
    if (random_.below(20) == 0)
      world_.set_velocity(character.id, random_.below(2) == 0 ? any_velocity() : Vec2{});
    world_.move_and_slide(character.id, (any_velocity() + world_.gravity() * kDt) * kDt,
                          {.step_height = random_.below(2) * 0.4 * scale_,
                           .top_down = top_down_,
                           .max_push_mass = random_.below(4) == 0 ? 5 : HUGE_VAL,
                           .bears_weight = random_.below(2) == 0});
  }

  /// A body that is put somewhere else in its cell often lands on a character.
  void disturb(const Inmate& body) {
    const std::uint32_t choice = random_.below(40);
    if (choice == 0) world_.set_position(body.id, place_in(body.cell));
    if (choice < 4) world_.set_velocity(body.id, any_velocity());
    if (choice == 4 && is_rigid_) world_.set_angular_velocity(body.id, any_velocity().x / scale_);
  }

  /// A pusher is not held by walls, so it crushes bodies against them from both sides.
  void drive(BodyId pusher) {
    if (random_.below(4) == 0) world_.set_angle(pusher, world_.angle(pusher) + random_.uniform(-0.1, 0.1));
    if (random_.below(20) != 0) return;
    const Vec2 goal = in_world(random_.point_in({{-2, -2}, {width() + 2, kCell.y + 2}}));
    world_.set_velocity(pusher, (goal - world_.position(pusher)) * random_.uniform(0.5, 6));
  }

  [[nodiscard]] testing::AssertionResult check(const char* after) const {
    for (const Inmate& inmate : inmates_) {
      const Vec2 at = turned_by(world_.position(inmate.id) - origin_, -tilt_);
      const Aabb box = cell_box(inmate.cell);
      for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        const double wall = scale_ * std::max(dot(box.min, way), dot(box.max, way));
        const double depth =
            dot(at, way) + reach(inmate.shape, turned_by(way, tilt_ - world_.angle(inmate.id))) - wall;
        if (depth <= kAllowedShare * inmate.size) continue;
        return testing::AssertionFailure()
               << "after " << after << (inmate.is_character ? ", character " : ", body ") << inmate.id.index
               << " is " << depth / inmate.size << " of its size past the wall at " << way;
      }
    }
    return testing::AssertionSuccess();
  }

  Random random_;
  Walls kind_;
  bool is_rigid_;  // It has rotation, compounds, joints and sleep too.
  double scale_;
  double tilt_;
  Vec2 origin_;
  double divider_;  // Its thickness.
  bool top_down_;
  double top_speed_;
  World world_;
  std::vector<Inmate> inmates_;
  std::vector<BodyId> pushers_;
};

/// `JOSTLE_BODY_STEPS` makes it run longer.
void play_rooms(bool is_rigid, double usual_body_steps) {
  constexpr int kFrames = 120;
  const char* asked = std::getenv("JOSTLE_BODY_STEPS");  // NOLINT(concurrency-mt-unsafe): no test sets it
  const double wanted = asked != nullptr ? std::stod(asked) : usual_body_steps;
  std::size_t body_steps = 0;
  for (std::uint64_t seed = 0; static_cast<double>(body_steps) < wanted; ++seed) {
    Room room(seed, is_rigid);
    for (int frame = 0; frame < kFrames; ++frame, body_steps += room.size()) {
      const testing::AssertionResult held = room.play_frame();
      EXPECT_TRUE(held) << "in frame " << frame << " of room " << seed;
      if (!held) break;
    }
  }
}

TEST(ClosedRooms, HoldEverythingThatIsInThem) { play_rooms(/*is_rigid=*/false, 1e5); }

TEST(ClosedRooms, HoldBodiesThatTurnAndAreJoined) { play_rooms(/*is_rigid=*/true, 4e4); }

TEST(ClosedRooms, ABodyThatACharacterOverlapsHidesNoWall) {
  World world;
  world.add(block(-50, 0, 50, 1));
  world.add({.type = PhysicsType::kStatic, .shape = Box{1, 5}, .position = {2.5, -3.1}});
  world.add({.shape = Box{10, 2}, .position = {0, -1.5}});
  const BodyId hero = world.add({.type = PhysicsType::kKinematic, .shape = Box{1, 1}, .position = {0, -0.5}});
  EXPECT_TRUE(is_near(world.move_and_slide(hero, {4, 0}).position, {1.5, -0.5}));
}

}  // namespace
}  // namespace jostle
