#include "world/bodies/checks.hpp"
#include "world/snapshot/sections.hpp"

namespace jostle::detail {
namespace {

constexpr std::size_t kLeastCharacterSize = 29;
constexpr std::size_t kTouchSize = 66;

std::uint8_t byte_of(bool value) { return value ? 1 : 0; }

void read_touch(ByteReader& in, std::uint32_t handle, Character& character) {
  const auto side = in.get<Side>();
  Touch touch{in.get<BodyId>(), in.get<Vec2>(),   in.get<Vec2>(),
              in.get<double>(), in.get<double>(), in.get<Cell>()};
  if (in.get<std::uint8_t>() == 0) touch.cell.reset();
  check_side("a hit's side", side);
  require(touch.other.index != handle && is_possible_contact(touch.normal, touch.point, touch.depth) &&
              is_coordinate(touch.closing / 2),
          "a character's hit has a value out of range");
  character.touches[{touch.other.index, side}] = touch;
}

}  // namespace

void write_characters(const WorldData& world, ByteWriter& out) {
  out.put(static_cast<std::uint32_t>(world.characters.size()));
  for (const auto& [handle, character] : world.characters) {
    out.put(handle, character.stance.least_floor_rise, character.stance.step_height,
            byte_of(character.stance.top_down));
    out.put_list<BodyId>(character.passed);
    out.put(static_cast<std::uint32_t>(character.touches.size()));
    for (const auto& [key, touch] : character.touches) {
      out.put(key.second, touch.other, touch.normal, touch.point, touch.depth, touch.closing,
              touch.cell.value_or(Cell{}), byte_of(touch.cell.has_value()));
    }
  }
}

void read_characters(ByteReader& in, WorldData& world) {
  const BodyStore& bodies = world.bodies;
  for (std::uint32_t left = in.get_count(kLeastCharacterSize); left > 0; --left) {
    const auto handle = in.get<std::uint32_t>();
    require(handle < bodies.handle_count() && !bodies.is_vacant(handle) &&
                bodies.type(handle) == PhysicsType::kKinematic && !bodies.traits(handle).is(flag::kFollower),
            "a character is not a kinematic body");
    Character& character = world.characters[handle];
    character.stance = {in.get<double>(), in.get<double>(), in.get<std::uint8_t>() != 0};
    check_range("the cosine of a character's max_slope", character.stance.least_floor_rise, 0, 1);
    check_size("step_height", character.stance.step_height);
    in.get_list(character.passed);
    for (std::uint32_t touches = in.get_count(kTouchSize); touches > 0; --touches)
      read_touch(in, handle, character);
  }
}

}  // namespace jostle::detail
