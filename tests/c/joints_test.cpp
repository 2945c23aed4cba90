#include "c/twins.hpp"

#include <array>
#include <tuple>

namespace jostle::c_tests {
namespace {

using CJoints = Twins;

TEST_F(CJoints, EachKindHasItsDefaults) {
  const BodyId id = add({0, 0});
  const std::vector<JointDef> same{RevoluteJoint{.b = id},  DistanceJoint{.b = id, .anchor_a = {0, -2}},
                                   PrismaticJoint{.b = id}, WeldJoint{.b = id},
                                   WheelJoint{.b = id},     TargetJoint{.body = id}};
  for (jostle_joint_kind kind = JOSTLE_REVOLUTE; kind <= JOSTLE_TARGET; ++kind) {
    auto def = initialised(jostle_joint_def_init, kind);
    def.b = id.bits();
    if (kind == JOSTLE_DISTANCE) def.anchor = {0, -2};
    twin.add_joint(same[static_cast<std::size_t>(kind)]);
    EXPECT_TRUE(agree(jostle_joint_add(world, &def, nullptr)));
  }
  EXPECT_EQ(listed<jostle_joint>([&](auto... list) { return jostle_world_joints(world, list...); }),
            bits(twin.joints()));
  EXPECT_EQ(listed<jostle_joint>([&](auto... list) { return jostle_body_joints(world, id.bits(), list...); }),
            bits(twin.joints()));
}

TEST_F(CJoints, EveryFieldGoesBothWays) {
  const BodyId a = add({0, 0});
  const BodyId b = add({2, 0});
  const Limits limits{0.1, 9};
  const Motor motor{10, 11};
  const Spring spring{12, 13, 0};
  const Strength strength{14, 15};
  const std::vector<JointDef> same{
      RevoluteJoint{a, b, {1, 2}, limits, motor, spring, strength, true, 16, 0.7},
      DistanceJoint{a, b, {1, 2}, {3, 4}, 6, limits, motor, spring, strength, true, 16},
      PrismaticJoint{a, b, {1, 2}, {0, -1}, limits, motor, spring, strength, true, 16, 0.8},
      WeldJoint{a, b, {1, 2}, spring, strength, true, 16, 0.7},
      WheelJoint{a, b, {1, 2}, {0, -1}, limits, motor, spring, strength, true, 16, 0.8},
      TargetJoint{b, {1, 2}, Vec2{7, 8}, 5, spring, strength, 16}};
  for (jostle_joint_kind kind = JOSTLE_REVOLUTE; kind <= JOSTLE_TARGET; ++kind) {
    const bool driven = kind != JOSTLE_WELD && kind != JOSTLE_TARGET;
    jostle_joint_def def{sizeof def, kind,     kind == JOSTLE_TARGET ? 0 : a.bits(),
                         b.bits(),   {1, 2},   {3, 4},
                         {0, -1},    {7, 8},   5,
                         6,          0.7,      0.8,
                         {0.1, 9},   {10, 11}, {12, 13, 0},
                         {14, 15},   16,       driven,
                         driven,     true,     true,
                         true,       true};
    jostle_joint id = 0;
    twin.add_joint(same[static_cast<std::size_t>(kind)]);
    EXPECT_TRUE(agree(jostle_joint_add(world, &def, &id)));
    def = {};
    EXPECT_OK(jostle_joint_definition(world, id, &def, sizeof def));
    twin.add_joint(twin.joint(JointId::from_bits(id)));
    EXPECT_TRUE(agree(jostle_joint_add(world, &def, nullptr)));
  }
  EXPECT_EQ(
      listed<jostle_body>([&](auto... list) { return jostle_body_joined_bodies(world, b.bits(), list...); }),
      bits(std::vector{a, b}));
}

TEST_F(CJoints, RefusesWhatAKindDoesNotHave) {
  auto def = initialised(jostle_joint_def_init, JOSTLE_WELD);
  def.b = add({0, 0}).bits();
  def.has_motor = true;
  EXPECT_EQ(jostle_joint_add(world, &def, nullptr), JOSTLE_BAD_INPUT);
  EXPECT_STREQ(jostle_last_error(), "a weld joint has no motor");
  EXPECT_TRUE(agree());
}

TEST_F(CJoints, ChangesReadsAndBreaks) {
  const BodyId body = add({2, 0});
  auto def = initialised(jostle_joint_def_init, JOSTLE_DISTANCE);
  def.b = body.bits();
  def.anchor_b = {2, 0};
  def.tag = 7;
  jostle_joint c = 0;
  const JointId id = twin.add_joint(DistanceJoint{.b = body, .anchor_b = {2, 0}, .tag = 7});
  EXPECT_OK(jostle_joint_add(world, &def, &c));
  const jostle_limits limits{1, 3};
  const jostle_motor motor{4, 5};
  const jostle_spring spring{6, 0.5, 0.1};
  twin.set_joint_limits(id, Limits{1, 3});
  EXPECT_TRUE(agree(jostle_joint_set_limits(world, c, &limits)));
  twin.set_joint_motor(id, Motor{4, 5});
  EXPECT_TRUE(agree(jostle_joint_set_motor(world, c, &motor)));
  twin.set_joint_motor(id, {});
  EXPECT_TRUE(agree(jostle_joint_set_motor(world, c, nullptr)));
  twin.set_joint_spring(id, Spring{6, 0.5, 0.1});
  EXPECT_TRUE(agree(jostle_joint_set_spring(world, c, &spring)));
  twin.set_joint_length(id, 1.5);
  EXPECT_TRUE(agree(jostle_joint_set_length(world, c, 1.5)));
  step(20);
  jostle_joint_state state{};
  EXPECT_OK(jostle_joint_get_state(world, c, &state, sizeof state));
  EXPECT_EQ((std::array{vec(state.anchor_a), vec(state.anchor_b)}), twin.joint_anchors(id));
  EXPECT_EQ(
      std::tuple(state.angle, state.travel, vec(state.force), state.torque),
      std::tuple(twin.joint_angle(id), twin.joint_travel(id), twin.joint_force(id), twin.joint_torque(id)));

  const jostle_strength weak{0.01, 2};
  twin.set_joint_strength(id, {0.01, 2});
  EXPECT_TRUE(agree(jostle_joint_set_strength(world, c, &weak)));
  step();
  const auto broken = listed<jostle_joint_break>(
      [&](auto* out, auto... list) { return jostle_world_broken_joints(world, out, sizeof *out, list...); });
  ASSERT_EQ(broken.size(), 1U);
  const JointBreak& same = twin.broken_joints()[0];
  EXPECT_EQ(
      std::tuple(broken[0].joint, broken[0].b, broken[0].tag, vec(broken[0].point), vec(broken[0].force)),
      std::tuple(c, body.bits(), same.tag, same.point, same.force));
  EXPECT_FALSE(jostle_world_has_joint(world, c));
}

TEST_F(CJoints, DragsABody) {
  const BodyId body = add({2, 0});
  auto def = initialised(jostle_joint_def_init, JOSTLE_TARGET);
  def.b = body.bits();
  jostle_joint c = 0;
  const JointId id = twin.add_joint(TargetJoint{.body = body});
  EXPECT_OK(jostle_joint_add(world, &def, &c));
  EXPECT_TRUE(jostle_world_has_joint(world, c));
  const double max_force = 7;
  twin.set_joint_target(id, {1, 2}, max_force);
  EXPECT_TRUE(agree(jostle_joint_set_target(world, c, 1, 2, &max_force)));
  twin.set_joint_target(id, {3, 4});
  EXPECT_TRUE(agree(jostle_joint_set_target(world, c, 3, 4, nullptr)));
  twin.remove_joint(id);
  EXPECT_TRUE(agree(jostle_joint_remove(world, c)));
}

}  // namespace
}  // namespace jostle::c_tests
