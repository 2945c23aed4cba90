#include "geometry/difference.hpp"

#include "geometry/directions.hpp"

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

/// Positive if `a` comes before `b` in the turn that starts at +x, and 0 if they point the same way.
double precedence(Vec2 a, Vec2 b) {
  const bool a_is_early = in_first_half_turn(a);
  if (a_is_early == in_first_half_turn(b)) return cross(a, b);
  return a_is_early ? 1 : -1;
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
  while (!lap_a.done() || !lap_b.done()) {
    double order = lap_b.done() ? 1 : -1;
    if (!lap_a.done() && !lap_b.done()) order = precedence(lap_a.normal(), -lap_b.normal());
    edges_[count++] = make_edge(detail::from_corner(lap_a.point(), lap_b.point(), offset),
                                order >= 0 ? lap_a.normal() : -lap_b.normal());
    if (order >= 0) lap_a.advance();
    if (order <= 0) lap_b.advance();
  }
  size_ = count;
}

}  // namespace jostle::detail
