#include "world/character/shove.hpp"

#include <algorithm>

namespace jostle::detail {

bool Shover::can_shove(std::uint32_t handle) const {
  constexpr std::size_t kLongestRow = 16;
  if (shoves_left_ == 0 || row_.size() > kLongestRow || world_.bodies.type(handle) != PhysicsType::kDynamic)
    return false;
  double mass = world_.bodies.record(handle).mass;
  for (const std::uint32_t pushed : std::span(row_).subspan(1)) mass += world_.bodies.record(pushed).mass;
  return mass <= most_mass_;
}

Vec2 Shover::shove(std::uint32_t handle, Vec2 displacement) {
  if (!can_shove(handle)) return {};
  --shoves_left_;
  const auto place =
      static_cast<std::size_t>(std::ranges::find(shoved_, handle, &Placing::handle) - shoved_.begin());
  if (place == shoved_.size()) shoved_.push_back({handle, world_.bodies.motion(handle).position});
  const Vec2 start = shoved_[place].position;

  Surroundings around(world_, handle, shoved_);
  for (const std::uint32_t behind : row_) around.pass(world_.bodies.id(behind));
  row_.push_back(handle);
  const Vec2 end = slide(around, start, displacement);
  row_.pop_back();
  shoved_[place].position = end;
  return end - start;
}

Vec2 Shover::slide(Surroundings& around, Vec2 position, Vec2 displacement) {
  Vec2 rest = displacement;
  for (int round = 0; round < 8 && dot(rest, displacement) > 0; ++round) {
    const std::optional<Block> block = around.first_block(position, rest);
    if (!block) return position + rest;
    const Vec2 normal = block->wall.normal;
    position += rest * block->t;
    rest *= 1 - block->t;
    const double closing = dot(rest, normal);
    const double given = dot(shove(block->wall.obstacle.owner->handle, normal * closing), normal);
    rest -= normal * (closing - std::clamp(given, 0.0, closing));
  }
  return position;
}

}  // namespace jostle::detail
