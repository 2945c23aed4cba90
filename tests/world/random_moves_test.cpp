#include "world/characters.hpp"

namespace jostle {
namespace {

/// Where a scene is, and in what units.
struct Frame {
  Vec2 origin;
  double scale = 1;

  explicit Frame(int number)
      : origin(number % 3 == 0 ? Vec2{1e9, -1e9} : Vec2{}), scale(number % 2 == 0 ? 16 : 0.3) {}
  [[nodiscard]] Vec2 at(double x, double y) const { return origin + Vec2{x, y} * scale; }
};

Shape random_hero(Random& random, double scale) {
  const double width = scale * (random.below(4) == 0 ? 1 : random.uniform(0.2, 1.5));
  const std::uint32_t kind = random.below(3);
  if (kind == 0) return Box{width, scale * (random.below(2) == 0 ? 1 : random.uniform(0.3, 2))};
  if (kind == 1) return Circle{width / 2};
  return Capsule{{0, -scale * 0.3}, {0, scale * 0.3}, width / 2};
}

/// Tiles, bodies, triangles and chains, each kept as a plain shape too, so that they can be checked one by
/// one.
class Jumble {
 public:
  Jumble(Random& random, const Frame& frame)
      : world({.bounds = Aabb{frame.at(0, 0), frame.at(12, 12)}, .threads = 1}) {
    TileGridDef grid{12, 12, {}, {frame.scale, frame.scale}, frame.origin};
    for (int i = 0; i < 144; ++i) {
      grid.solid.push_back(random.below(7) == 0 ? 1 : 0);
      if (grid.solid.back() != 0)
        solids_.push_back(
            {Box{frame.scale, frame.scale}, {frame.at(i % 12 + 0.5, std::floor(i / 12.0) + 0.5)}});
    }
    world.add_tiles(grid);
    for (int i = 0; i < 4; ++i) {
      const auto somewhere = [&] { return frame.at(random.uniform(0, 12), random.uniform(0, 12)); };
      solids_.push_back({random_shape(random, frame.scale), {somewhere(), random.uniform(0, 6)}});
      world.add({.type = PhysicsType::kStatic,
                 .shape = solids_.back().first,
                 .position = solids_.back().second.position,
                 .angle = solids_.back().second.angle});
      const Vec2 corner = somewhere();
      const Vec2 a = random.direction() * (2 * frame.scale);
      const Vec2 b = rotated(a, random.uniform(0.5, 2.5));
      world.add_outline({.points = {corner + a, corner, corner + b}, .closed = i % 2 == 0});
      if (i % 2 == 0) solids_.push_back({ConvexPolygon({{}, a, b}), {corner}});
      for (const Vec2 end : {a, b}) solids_.push_back({Capsule{{}, end, 0}, {corner}});
      world.add({.type = PhysicsType::kStatic,
                 .shape = Box{2 * frame.scale, 0.1 * frame.scale},
                 .position = somewhere(),
                 .one_way = Side::kTop});
    }
  }

  [[nodiscard]] double depth_of(const Shape& shape, Vec2 position, double reach) const {
    double depth = 0;
    for (const auto& [solid, pose] : solids_) {
      if (length(pose.position - position) < reach)
        depth = std::max(depth, -distance(shape, {position}, solid, pose).gap);
    }
    return depth;
  }

  World world;

 private:
  std::vector<std::pair<Shape, Pose>> solids_;
};

double width_of(const Shape& shape) {
  if (const auto* box = shape.as<Box>()) return std::min(box->width, box->height);
  return 2 * (shape.as<Circle>() != nullptr ? shape.as<Circle>()->radius : shape.as<Capsule>()->radius);
}

void expect_never_inside(int scenes) {
  for (int scene = 0; scene < scenes; ++scene) {
    Random random(static_cast<std::uint64_t>(scene));
    const Frame frame(scene);
    Jumble jumble(random, frame);
    const Shape shape = random_hero(random, frame.scale);
    const BodyId id =
        jumble.world.add({.type = PhysicsType::kKinematic, .shape = shape, .position = frame.at(6, 6)});
    MoveOptions options{.max_slope = random.uniform(0, 1.5),
                        .step_height = random.below(2) * random.uniform(0, frame.scale),
                        .top_down = scene % 5 == 0};
    if (scene % 7 == 0)
      options.filter = [](const MoveHit& hit) {
        return static_cast<MoveResponse>((hit.body.index + static_cast<unsigned>(hit.side)) % 3);
      };
    for (int move = 0; move < 1000; ++move) {
      const double reach = frame.scale * std::array{1e-4, 0.1, 0.1, 0.5, 3.0, 40.0}[random.below(6)];
      const Vec2 heading =
          random.below(3) == 0 ? direction(random.below(8) * std::numbers::pi / 4) : random.direction();
      options.drop_through = random.below(20) == 0;
      const Vec2 end = jumble.world.move_and_slide(id, heading * reach, options).position;
      ASSERT_LE(jumble.depth_of(shape, end, 4 * frame.scale), 0.005 * width_of(shape))
          << scene << ' ' << move;
      ASSERT_TRUE(jumble.world.config().bounds->contains(end)) << scene << ' ' << move;
    }
  }
}

/// A floor with its top at y = 0, or a wall with its face at x = 0, of pieces of every kind side by side.
void add_patchwork(World& world, Random& random, const Frame& frame, bool upright) {
  const auto at = [&](double along, double deep) {
    return upright ? frame.at(deep, along) : frame.at(along, deep);
  };
  for (double start = -40; start < 40;) {
    const double end = start + random.uniform(0.05, 3);
    const Vec2 least = at(start, 0);
    const Vec2 size = at(end, 1) - least;
    const std::uint32_t kind = random.below(5);
    if (kind == 0) world.add_tiles({2, 2, {1, 1, 1, 1}, size / 2, least});
    if (kind == 1) world.add_outline({.points = {least, at(end, 0), at(start, 1)}});
    if (kind == 2)
      world.add_outline({.points = {least, at((start + end) / 2, 0), at(end, 0)}, .closed = false});
    if (kind >= 3)
      world.add({.type = kind == 3 ? PhysicsType::kStatic : PhysicsType::kKinematic,
                 .shape = Box{size.x, size.y},
                 .position = least + size / 2});
    start = end;
  }
}

void expect_no_snags(int scenes) {
  for (int scene = 0; scene < scenes; ++scene) {
    Random random(static_cast<std::uint64_t>(scene));
    const Frame frame(scene);
    const bool upright = scene % 5 < 2;
    World world({.threads = 1});
    add_patchwork(world, random, frame, upright);
    const Vec2 into = upright ? Vec2{1, 0} : Vec2{0, 1};
    const Vec2 along{into.y, into.x};
    const Shape shape = random_hero(random, frame.scale);
    const BodyId id = world.add({.type = PhysicsType::kKinematic,
                                 .shape = shape,
                                 .position = frame.origin - into * (3 * frame.scale)});
    const MoveOptions options{.step_height = random.below(2) * frame.scale / 2, .top_down = scene % 7 == 0};
    Vec2 position = world.move_and_slide(id, into * (9 * frame.scale), options).position;
    for (int move = 0; move < 1000; ++move) {
      const double homeward = dot(frame.origin - position, along) / frame.scale / 25;
      const Vec2 slide = along * (frame.scale * (random.uniform(-1, 1) + homeward) *
                                  std::array{0.01, 0.3, 3.0}[random.below(3)]);
      const MoveResult result =
          world.move_and_slide(id, slide + into * (frame.scale * random.uniform(0, 0.5)), options);
      ASSERT_TRUE(is_near(result.position, position + slide, 0.005 * width_of(shape)))
          << scene << ' ' << move;
      ASSERT_EQ(result.on_floor, !upright && !options.top_down) << scene << ' ' << move;
      ASSERT_EQ(result.on_wall, !result.on_floor) << scene << ' ' << move;
      position = result.position;
    }
  }
}

TEST(RandomMoves, NeverEndInsideASolid) { expect_never_inside(42); }
TEST(RandomMoves, NeverSnagOnASeam) { expect_no_snags(42); }
TEST(SlowRandomMoves, AMillionNeverEndInsideASolid) { expect_never_inside(1000); }
TEST(SlowRandomMoves, AMillionNeverSnagOnASeam) { expect_no_snags(1000); }

}  // namespace
}  // namespace jostle
