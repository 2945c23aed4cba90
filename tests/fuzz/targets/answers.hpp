#pragma once

#include <jostle/world/world.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace jostle::fuzz {

/// A digest of what a world has answered, to compare with another's. It checks each answer as it takes it:
/// numbers are finite, normals are unit vectors, and so on.
class Answers {
 public:
  friend bool operator==(const Answers&, const Answers&) = default;

  void add(double number);
  void add(Vec2 v) { add_all(v.x, v.y); }
  void add(BodyId id) { add(id.bits()); }
  void add(JointId id) { add(id.bits()); }
  void add(const Pose& pose) { add_all(pose.position, pose.angle); }
  void add(Cell cell) { add_all(cell.column, cell.row); }
  void add(Material material) { add_all(material.restitution, material.friction); }
  void add(Rule rule) { add_all(rule.solid, rule.report, rule.stay); }
  void add(const Shape& shape);
  void add(const BodyDef& def);
  void add(const TileGridDef& def);
  void add(const OutlineDef& def);
  void add(const CastHit& hit);
  void add(const Neighbor& neighbor);
  void add(const CollisionEvent& event);
  void add(const MoveHit& hit);
  void add(const Footing& footing);
  void add(const MoveResult& result);

  template <class Whole, std::enable_if_t<std::is_integral_v<Whole> || std::is_enum_v<Whole>, int> = 0>
  void add(Whole value) {
    add_bits(static_cast<std::uint64_t>(value));
  }
  template <class Value>
  void add(const std::optional<Value>& value) {
    add(value.has_value());
    if (value) add(*value);
  }
  template <class Value>
  void add(std::span<const Value> values) {
    add(values.size());
    for (const Value& value : values) add(value);
  }
  template <class Value>
  void add(const std::vector<Value>& values) {
    add(std::span(values));
  }
  template <class Item>
  void add(const Batch<Item>& batch) {
    add_all(batch.items, batch.starts);
  }

 private:
  template <class... Values>
  void add_all(const Values&... values) {
    (add(values), ...);
  }
  void add_bits(std::uint64_t bits);
  void add_normal(Vec2 normal);
  void add_fraction(double fraction);

  std::uint64_t digest_ = 0;
};

}  // namespace jostle::fuzz
