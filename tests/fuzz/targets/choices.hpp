#pragma once

#include <jostle/world/world.hpp>

#include "fuzz/targets/targets.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace jostle::fuzz {

/// Turns a fuzzer's bytes into arguments: mostly ordinary ones, on a lattice so that things touch exactly,
/// and at times extreme or invalid ones. Past the end every byte is 0, which is always ordinary.
///
/// Kept inputs depend on the order of the choices, so make several in one expression only inside braces,
/// where every compiler goes from left to right.
class Choices {
 public:
  /// The first byte sets the scene's scale and place, and whether there are extremes.
  explicit Choices(Bytes bytes);

  [[nodiscard]] bool used_up() const { return rest_.empty(); }
  unsigned byte();
  unsigned below(std::size_t count) { return static_cast<unsigned>(byte() % count); }
  bool one_in(unsigned count) { return below(count) == count - 1; }
  bool flag() { return one_in(2); }
  template <class Value, std::size_t Count>
  Value one_of(const std::array<Value, Count>& values) {
    return values[below(Count)];
  }
  /// From 0 to below `count`, and rarely out of that range.
  int index(int count);

  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] Vec2 origin() const { return origin_; }

  double length();  ///< Of either sign.
  double size();
  double fraction();
  double angle();
  double mass();
  double duration();
  Vec2 offset() { return {length(), length()}; }
  Vec2 point() { return origin_ + offset(); }
  Vec2 velocity();
  Pose pose() { return {point(), angle()}; }
  Aabb box();
  int layer();
  Side side() { return static_cast<Side>(index(4)); }
  std::optional<Side> one_way() { return one_in(4) ? std::optional(side()) : std::nullopt; }
  PhysicsType type();
  Material material();
  Rule rule();
  LayerMask layers() { return LayerMask::from_bits(byte() * 0x01010101U); }

  /// Throws `Error` if the sizes or corners that it chose make no shape.
  Shape shape();
  BodyDef body();
  /// Up to 32 points near each other, for a few bytes.
  std::vector<Vec2> crowd();
  TileGridDef tiles();
  OutlineDef outline();
  WorldConfig config();
  /// Without a filter.
  MoveOptions move_options();

  template <class Make>
  auto list(std::size_t count, const Make& make) {
    std::vector<decltype(make())> values;
    while (values.size() < count) values.push_back(make());
    return values;
  }

 private:
  /// `ordinary(b)` for most bytes b, and an odd number for the rest.
  template <class Ordinary>
  double number(const Ordinary& ordinary);
  double odd_number(double usual);
  std::vector<Vec2> ring(Vec2 center, bool convex);

  Bytes rest_;
  bool extreme_ = false;
  double scale_ = 1;
  Vec2 origin_;
};

}  // namespace jostle::fuzz
