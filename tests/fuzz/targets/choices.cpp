#include "fuzz/targets/choices.hpp"

#include <jostle/core/random.hpp>

#include <bit>
#include <limits>
#include <numbers>

namespace jostle::fuzz {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr std::array kInvalid{std::numeric_limits<double>::quiet_NaN(),
                              std::numeric_limits<double>::infinity(), 1.0000001e15, 1e300};
constexpr std::array kExtreme{1e15, 9.99e14, 4e14,  1e12,  1e9,   1e6,    1e3,    1e-3,
                              1e-6, 1e-9,    1e-15, 1e-25, 1e-42, 1e-160, 1e-300, 5e-324};

double signed_value(unsigned byte) { return byte % 2 == 0 ? byte * 0.5 : (byte + 1) * -0.5; }

}  // namespace

Choices::Choices(Bytes bytes) : rest_(bytes) {
  const unsigned bits = byte();
  extreme_ = bits % 2 == 1;
  scale_ = std::array{1.0, 1.0, 32.0, 0.01}[bits / 2 % 4];
  origin_ = std::array<Vec2, 4>{{{}, {}, {100.1, -7.3}, {1e9, -1e9}}}[bits / 8 % 4];
}

unsigned Choices::byte() {
  if (rest_.empty()) return 0;
  const auto value = std::to_integer<unsigned>(rest_.front());
  rest_ = rest_.subspan(1);
  return value;
}

int Choices::index(int count) {
  const unsigned value = byte();
  if (value == 255) return one_of(std::array{count, -1, 200, std::numeric_limits<int>::max()});
  return static_cast<int>(value) % count;
}

template <class Ordinary>
double Choices::number(const Ordinary& ordinary) {
  const unsigned value = byte();
  return value < 248 ? ordinary(value) : odd_number(ordinary(byte()));
}

double Choices::odd_number(double usual) {
  const unsigned bits = byte();
  const double sign = bits % 4 == 3 ? -1 : 1;
  const unsigned kind = bits / 4;
  if (kind < kInvalid.size()) return sign * kInvalid[kind];
  if (kind == 4) return -usual;
  if (kind < 16 || !extreme_) return usual * (1 + sign * std::ldexp(1, -4 * static_cast<int>(kind % 13 + 1)));
  if (kind < 60) return sign * kExtreme[kind % kExtreme.size()];
  std::uint64_t raw = 0;
  for (int i = 0; i < 8; ++i) raw = raw << 8U | byte();
  return std::bit_cast<double>(raw);
}

double Choices::length() {
  return number([&](unsigned b) { return signed_value(b % 64) * (b < 192 ? 0.125 : 0.5) * scale_; });
}

double Choices::size() {
  return number([&](unsigned b) { return (b + 4) % 32 * (b < 224 ? 0.0625 : 0.5) * scale_; });
}

double Choices::fraction() {
  return number([](unsigned b) { return b % 11 / 10.0; });
}

double Choices::angle() {
  return number([](unsigned b) { return b < 128 ? 0 : b < 192 ? b % 8 * kPi / 4 : b * 0.1; });
}

double Choices::mass() {
  return number([](unsigned b) { return std::array{1.0, 1.0, 2.0, 0.3, 100.0, 1e4}[b % 6]; });
}

double Choices::duration() {
  return number([](unsigned b) { return std::array{1 / 60.0, 1 / 60.0, 0.125, 1.0, 0.001}[b % 5]; });
}

Vec2 Choices::velocity() {
  const double factor = one_of(std::array{0.0, 1.0, 1.0, 4.0, 30.0, 1000.0});
  return factor == 0 ? Vec2{} : offset() * factor;
}

Aabb Choices::box() {
  const Vec2 center = point();
  const Vec2 half = Vec2{size(), size()} * 4;
  return {center - half, center + half};
}

int Choices::layer() {
  return one_in(4) ? index(kLayerCount) : one_of(std::array{0, 0, 1, 2, kTerrainLayer});
}

PhysicsType Choices::type() {
  const int value = index(8);
  return static_cast<PhysicsType>(value >= 0 && value < 8 ? std::array{3, 3, 3, 3, 2, 2, 1, 0}.at(value)
                                                          : value);
}

Material Choices::material() { return flag() ? Material{fraction(), fraction()} : Material{}; }

Rule Choices::rule() {
  const unsigned bits = byte();
  return {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
}

std::vector<Vec2> Choices::ring(Vec2 center, bool convex) {
  const unsigned count = one_in(16) ? below(70) : 3 + below(8);
  const Vec2 radii{size(), size()};
  std::vector<Vec2> points;
  for (unsigned i = 0; i < count; ++i) {
    const Vec2 way = direction(2 * kPi * i / count) * (convex || i % 2 == 0 ? 1 : 4);
    points.push_back(center + Vec2{way.x * radii.x, way.y * radii.y});
  }
  return points;
}

Shape Choices::shape() {
  const unsigned kind = below(16);
  if (kind < 7) return Circle{size()};
  if (kind < 11) return Box{size(), size()};
  if (kind < 13) return Capsule{offset() / 4, offset() / 4, size()};
  if (kind < 15) return ConvexPolygon(ring({}, true));
  return ConvexPolygon(list(3 + below(2), [&] { return offset(); }));
}

BodyDef Choices::body() {
  BodyDef def{
      .type = type(), .shape = shape(), .position = point(), .angle = angle(), .velocity = velocity()};
  const unsigned extras = byte();
  const auto has = [&](unsigned bit) { return (extras >> bit & 1U) != 0; };
  if (has(0)) def.mass = mass();
  if (has(1)) def.material = {fraction(), fraction()};
  if (has(2)) def.layer = layer();
  if (has(3) && has(4)) def.gravity_scale = fraction();
  if (has(3) && has(5)) def.damping = fraction();
  if (has(4) && has(6)) def.push_priority = index(3);
  if (has(5) && has(6)) def.one_way = one_way();
  def.bullet = has(6) && has(7);
  def.tag = extras;
  return def;
}

std::vector<Vec2> Choices::crowd() {
  const Aabb area = box();
  const unsigned seed = byte();
  Random random(seed);
  return list(seed % 33, [&] { return random.point_in(area); });
}

TileGridDef Choices::tiles() {
  TileGridDef def{.columns = 1 + index(12) % (1 << 30),
                  .rows = 1 + index(12) % (1 << 30),
                  .cell_size = Vec2{size(), size()} * 2,
                  .origin = point(),
                  .material = material(),
                  .layer = layer(),
                  .one_way = one_way()};
  const unsigned seed = byte();
  Random random(seed);
  const std::int64_t count = std::int64_t{def.columns} * def.rows;
  def.solid = list(seed == 255 || count > 4096 ? 3 : static_cast<std::size_t>(count),
                   [&] { return static_cast<std::uint8_t>(random.below(8) <= seed % 8 ? 1 : 0); });
  if (seed == 254) def.solid.clear();
  return def;
}

OutlineDef Choices::outline() {
  return {.points = flag() ? ring(point(), false) : list(below(7), [&] { return point(); }),
          .closed = flag(),
          .material = material(),
          .layer = layer(),
          .one_way = one_way()};
}

WorldConfig Choices::config() {
  WorldConfig config{.gravity = velocity(), .index = flag() ? Index::kQuadtree : Index::kGrid, .threads = 1};
  if (one_in(4)) config.up = offset();
  if (flag()) {
    config.bounds = box();
    config.edges_x = static_cast<EdgeMode>(index(3));
    config.edges_y = static_cast<EdgeMode>(index(3));
  }
  return config;
}

MoveOptions Choices::move_options() {
  MoveOptions options;
  const unsigned extras = byte();
  const auto has = [&](unsigned bit) { return (extras >> bit & 1U) != 0; };
  if (has(0)) options.max_slope = fraction() * 1.57;
  if (has(1)) options.step_height = size();
  if (has(2)) options.snap_distance = size();
  if (has(3)) options.max_push_mass = mass();
  options.drop_through = has(4) && has(5);
  options.top_down = has(6) && has(7);
  options.bears_weight = has(4) && !has(5);
  return options;
}

}  // namespace jostle::fuzz
