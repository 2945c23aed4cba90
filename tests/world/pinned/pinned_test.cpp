// Scenes whose every bit is pinned. A change that only rearranges the code must leave all the pins as they
// are. A change of behaviour updates the pins of the scenes that it means to change, and no others. Each
// scene also checks that it does what it is named for, so that a new pin is still worth having.

#include "world/pinned/scenes.hpp"

namespace jostle::pinned {
namespace {

struct PinnedScene {
  const char* name;
  Pin (*play)(const Machine&);
  Pin pin;

  friend std::ostream& operator<<(std::ostream& out, const PinnedScene& scene) { return out << scene.name; }
};

constexpr std::array kScenes{
    PinnedScene{"Slopes",
                slopes,
                {756509414142988524U, 12329263778468367183U, 8828082309984174124U, 14181755019257463862U}},
    PinnedScene{"Steps",
                steps,
                {2780427544831494376U, 17588005757299546790U, 10710351183033169383U, 8022089653181741766U}},
    PinnedScene{"PushingCrates",
                pushing_crates,
                {4739776508240231997U, 17528115720817757584U, 3267188548484137975U, 16348442089683904171U}},
    PinnedScene{"RidingPlatforms",
                riding_platforms,
                {13413609423434432529U, 4995602005282279677U, 12304829819303290611U, 13424127177420686653U}},
    PinnedScene{"BeingPushed",
                being_pushed,
                {11718802090643167597U, 17968159834743965988U, 1342343428393876747U, 2613645947278885998U}},
    PinnedScene{"Resizing",
                resizing,
                {3198522687741296173U, 8960954127817504505U, 3041991969939780174U, 16710865894581868296U}},
    PinnedScene{"TopDownWithFilters",
                top_down_with_filters,
                {3271024336946216052U, 2372096250292213621U, 3305676894283351370U, 2096253394936326608U}},
    PinnedScene{"OneWayTiles",
                one_way_tiles,
                {17571625426304195896U, 11334298640932292009U, 10815077331294492434U, 12868794422424786805U}},
    PinnedScene{"OneWayChain",
                one_way_chain,
                {3242218957868899595U, 5533494612050846284U, 6684915597503945311U, 1062757874984263968U}},
    PinnedScene{"OneWayStaticBody",
                one_way_static_body,
                {1162447418815795181U, 9832335376133069143U, 14461593985180331617U, 12326348650613206541U}},
    PinnedScene{"OneWayKinematicBody",
                one_way_kinematic_body,
                {14773827914491596232U, 11534470872161285178U, 9736995561935223575U, 1805952666071673354U}},
    PinnedScene{"OneWayOnEverySide",
                one_way_on_every_side,
                {1339914853199089964U, 980777992587821695U, 0U, 17068481285978725335U}},
    PinnedScene{"Followers",
                followers,
                {15413741834305251137U, 17128686869339100108U, 4810658584842636097U, 10302056002232435318U}},
    PinnedScene{"Mixed",
                mixed,
                {15618233707313682898U, 2752262141190837953U, 13157687403009518023U, 620791608694155044U}},
    PinnedScene{
        "RigidBodies", rigid_bodies, {1061561133864546731U, 10668362210999662179U, 0U, 2907292423370829642U}},
};

class Pinned : public testing::TestWithParam<PinnedScene> {
 protected:
  static testing::AssertionResult holds_on(const Machine& machine) {
    return matches(GetParam().play(machine), GetParam().pin);
  }
};
INSTANTIATE_TEST_SUITE_P(, Pinned, testing::ValuesIn(kScenes));

TEST_P(Pinned, HoldsForAnyThreadsIndexAndVectorWidthAndAcrossRestores) {
  ASSERT_TRUE(holds_on({}));
  EXPECT_TRUE(holds_on({.config = {.executor = std::make_shared<ThreadExecutor>(3)}}));
  EXPECT_TRUE(holds_on({.config = {.index = Index::kQuadtree, .threads = 2}}));
  EXPECT_TRUE(holds_on({.restores = true}));
  on_each_vector_target([] { EXPECT_TRUE(holds_on({})); });
}

}  // namespace
}  // namespace jostle::pinned
