#include "geometry/difference.hpp"

#include "geometry/directions.hpp"

#include <cmath>

namespace jostle::detail {
namespace {

/// The edge with which the normals enter the first half turn, or the second.
std::size_t first_edge_in_half(std::span<const Vec2> normals, bool first_half) {
  bool was_in_half = in_first_half_turn(normals.back()) == first_half;
  for (std::size_t i = 0; i < normals.size(); ++i) {
    const bool is_in_half = in_first_half_turn(normals[i]) == first_half;
    if (is_in_half && !was_in_half) return i;
    was_in_half = is_in_half;
  }
  return 0;
}

/// The sine of the angle within which rounding alone parts two normals, as it does a hexagon's opposite ones.
constexpr double kParallel = 0x1p-50;

/// Positive if `a` comes before `b` in the turn that starts at +x, and 0 if they point the same way. They are
/// at most a half turn apart.
double precedence(Vec2 a, Vec2 b) {
  const double sine = cross(a, b);
  if (std::abs(sine) > kParallel) return sine;
  if (dot(a, b) > 0) return 0;
  // They are opposite, as after the end of a segment.
  const bool a_is_early = in_first_half_turn(a);
  if (a_is_early == in_first_half_turn(b)) return sine;
  return a_is_early ? 1 : -1;
}

/// One normal for two parallel edges, whatever their order. One that is exactly on an axis stays so.
Vec2 shared_normal(Vec2 a, Vec2 b) {
  if (a.x * a.y == 0) return a;
  return b.x * b.y == 0 ? b : (a + b) * 0.5;
}

/// Goes once around a hull.
class Lap {
 public:
  Lap(const Hull& hull, std::size_t start) : hull_(hull), at_(start), left_(hull.normals.size()) {}

  [[nodiscard]] bool done() const { return left_ == 0; }
  [[nodiscard]] Vec2 point() const { return hull_.points[at_]; }
  [[nodiscard]] Vec2 normal() const { return hull_.normals[at_]; }
  void advance() {
    at_ = at_ + 1 < hull_.normals.size() ? at_ + 1 : 0;
    --left_;
  }

 private:
  Hull hull_;
  std::size_t at_;
  std::size_t left_;
};

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the edges in use are written
Difference::Difference(const Hull& a, const Hull& b, Vec2 offset)
    : size_(a.normals.size() + b.normals.size()), radius_(a.radius + b.radius), offset_(offset) {
  if (b.normals.empty()) {
    for (std::size_t k = 0; k < size_; ++k) {
      edges_[k] = make_edge(detail::from_corner(a.points[k], b.points[0], offset), a.normals[k]);
    }
  } else if (a.normals.empty()) {
    for (std::size_t k = 0; k < size_; ++k) {
      edges_[k] = make_edge(detail::from_corner(a.points[0], b.points[k], offset), -b.normals[k]);
    }
  } else {
    merge_edges(a, b, offset);
  }
  edges_[size_] = edges_[0];
}

/// The edges of `a` and the reversed edges of `b`, in order of direction. Parallel ones become one.
void Difference::merge_edges(const Hull& a, const Hull& b, Vec2 offset) {
  Lap lap_a(a, first_edge_in_half(a.normals, true));
  Lap lap_b(b, first_edge_in_half(b.normals, false));
  std::size_t count = 0;
  const auto add_edge = [&](Vec2 normal) {
    edges_[count++] = make_edge(detail::from_corner(lap_a.point(), lap_b.point(), offset), normal);
  };
  while (!lap_a.done() && !lap_b.done()) {
    const Vec2 normal_a = lap_a.normal();
    const Vec2 normal_b = -lap_b.normal();
    const double order = precedence(normal_a, normal_b);
    if (order == 0) {
      add_edge(shared_normal(normal_a, normal_b));
    } else {
      add_edge(order > 0 ? normal_a : normal_b);
    }
    if (order >= 0) lap_a.advance();
    if (order <= 0) lap_b.advance();
  }
  for (; !lap_a.done(); lap_a.advance()) add_edge(lap_a.normal());
  for (; !lap_b.done(); lap_b.advance()) add_edge(-lap_b.normal());
  size_ = count;
}

}  // namespace jostle::detail
