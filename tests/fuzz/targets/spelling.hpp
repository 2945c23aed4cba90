#pragma once

#include <jostle/world/world.hpp>

#include <optional>
#include <string>
#include <type_traits>
#include <vector>

// Arguments as C++, for the trace that shows what an input of the world target does.

namespace jostle::fuzz {

std::string spelled(double number);
std::string spelled(Vec2 v);
std::string spelled(BodyId id);
std::string spelled(JointId id);
std::string spelled(const JointDef& def);
std::string spelled(Limits range);
std::string spelled(Motor motor);
std::string spelled(Spring spring);
std::string spelled(Strength strength);
std::string spelled(const Blast& blast);
std::string spelled(const CompoundPart& part);
std::string spelled(Cell cell);
std::string spelled(Side side);
std::string spelled(PhysicsType type);
std::string spelled(EdgeMode mode);
std::string spelled(Index index);
std::string spelled(Material material);
std::string spelled(Rule rule);
std::string spelled(const Aabb& box);
std::string spelled(const Pose& pose);
std::string spelled(const Ray& ray);
std::string spelled(const ShapeCast& cast);
std::string spelled(LayerMask mask);
std::string spelled(QueryFilter filter);
std::string spelled(const NearestOptions& options);
std::string spelled(const Shape& shape);
std::string spelled(const BodyDef& def);
std::string spelled(const TileGridDef& def);
std::string spelled(const OutlineDef& def);
std::string spelled(const MoveOptions& options);
std::string spelled(const WorldConfig& config);

/// With commas between.
std::string joined(const std::vector<std::string>& parts);

template <class Whole, std::enable_if_t<std::is_integral_v<Whole>, int> = 0>
std::string spelled(Whole value) {
  return std::to_string(value);
}

template <class Value>
std::string spelled(const std::optional<Value>& value) {
  return value ? spelled(*value) : "{}";
}

template <class Value>
std::string spelled(const std::vector<Value>& values) {
  std::vector<std::string> parts;
  for (const Value& value : values) parts.push_back(spelled(value));
  return '{' + joined(parts) + '}';
}

}  // namespace jostle::fuzz
