#include "c/twins.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <tuple>

namespace jostle::c_tests {
namespace {

using CQuestions = Twins;

auto fields(const jostle_event& e) {
  return std::tuple(e.src, e.dst, e.src_tag, e.dst_tag, vec(e.normal), vec(e.point), e.depth, e.time,
                    e.approach_speed, e.impulse, e.cell.column, e.cell.row, e.src_layer, e.dst_layer, e.side,
                    e.phase);
}
auto fields(const CollisionEvent& e) {
  const Cell cell = e.cell.value_or(Cell{-1, -1});
  return std::tuple(e.src.bits(), e.dst.bits(), e.src_tag, e.dst_tag, e.normal, e.point, e.depth, e.time,
                    e.approach_speed, e.impulse, cell.column, cell.row, e.src_layer, e.dst_layer,
                    static_cast<int>(e.side), static_cast<int>(e.phase));
}
auto fields(const jostle_cast_hit& h) {
  return std::tuple(h.body, h.tag, h.t, vec(h.point), vec(h.normal), h.cell.column, h.started_inside);
}
auto fields(const CastHit& h) {
  return std::tuple(h.body.bits(), h.tag, h.t, h.point, h.normal, h.cell ? h.cell->column : -1,
                    h.started_inside);
}

template <class Item, class Same>
void expect_same_list(const std::vector<Item>& given, const Same& same) {
  ASSERT_EQ(given.size(), same.size());
  for (std::size_t i = 0; i < given.size(); ++i) EXPECT_EQ(fields(given[i]), fields(same[i]));
}

TEST_F(CQuestions, EventsAreThoseOfCpp) {
  add_floor();
  const BodyId id = add({3, 4.2});
  add({3.1, 3}, PhysicsType::kDynamic, 2);
  std::size_t seen = 0;
  for (int frame = 0; frame < 40; ++frame) {
    step();
    expect_same_list(listed<jostle_event>([&](auto* out, auto... list) {
                       return jostle_world_events(world, out, sizeof *out, list...);
                     }),
                     twin.events());
    expect_same_list(listed<jostle_event>([&](auto* out, auto... list) {
                       return jostle_world_events_between(world, 2, 0, out, sizeof *out, list...);
                     }),
                     twin.events_between(2, 0));
    expect_same_list(listed<jostle_event>([&](auto* out, auto... list) {
                       return jostle_body_events(world, id.bits(), out, sizeof *out, list...);
                     }),
                     twin.events_of(id));
    expect_same_list(listed<jostle_event>([&](auto* out, auto... list) {
                       return jostle_body_contacts(world, id.bits(), out, sizeof *out, list...);
                     }),
                     twin.contacts_of(id));
    seen += twin.events_between(2, 0).size();
  }
  EXPECT_GT(seen, 5U);
  jostle_step_stats stats{};
  EXPECT_OK(jostle_world_stats(world, &stats, sizeof stats));
  EXPECT_EQ(stats.collisions, twin.stats().collisions);
  EXPECT_EQ(stats.candidates, twin.stats().candidates);
}

TEST_F(CQuestions, FindsOverlaps) {
  const BodyId first = add({0, 0});
  const BodyId second = add({0.2, 0});
  add({0.4, 0}, PhysicsType::kDynamic, 1);
  auto filter = initialised(jostle_query_filter_init);
  const auto at_point = [&](auto... list) {
    return jostle_world_query_point(world, 0.2, 0.1, &filter, list...);
  };
  EXPECT_EQ(listed<jostle_body>(at_point).size(), 3U);
  filter.layers = 1;
  filter.ignore = first.bits();
  EXPECT_EQ(listed<jostle_body>(at_point), std::vector{second.bits()});
  const jostle_aabb box{{-1, -1}, {-0.2, 1}};
  EXPECT_EQ(listed<jostle_body>(
                [&](auto... list) { return jostle_world_query_box(world, &box, nullptr, list...); }),
            bits(std::vector{first, second}));
  OwnedShape bar;
  EXPECT_OK(jostle_shape_box(0.1, 2, &bar.handle));
  const jostle_pose level{{-1.4, 0}, std::numbers::pi / 2};
  EXPECT_EQ(listed<jostle_body>([&](auto... list) {
              return jostle_world_query_shape(world, bar.handle, &level, nullptr, list...);
            }),
            std::vector{first.bits()});
}

TEST_F(CQuestions, Casts) {
  add_floor();
  add({3, 2});
  const std::array<jostle_ray, 3> rays{{{{3.1, 0}, {3.1, 8}}, {{5, 0}, {5, 8}}, {{5, 0}, {5, 1}}}};
  std::array<jostle_cast_hit, 3> hits{};
  EXPECT_OK(jostle_world_raycast_batch(world, rays.data(), 3, nullptr, hits.data(), sizeof hits[0]));
  EXPECT_EQ(fields(hits[0]), fields(*twin.raycast({3.1, 0}, {3.1, 8})));
  EXPECT_EQ(fields(hits[1]), fields(*twin.raycast({5, 0}, {5, 8})));
  EXPECT_EQ(hits[2].body, 0U);
  EXPECT_OK(jostle_world_raycast(world, &rays[1], nullptr, hits.data(), sizeof hits[0]));
  EXPECT_EQ(fields(hits[0]), fields(hits[1]));
  EXPECT_OK(jostle_world_raycast(world, &rays[2], nullptr, hits.data(), sizeof hits[0]));
  EXPECT_EQ(hits[0].body, 0U);
  expect_same_list(listed<jostle_cast_hit>([&](auto* out, auto... list) {
                     return jostle_world_raycast_all(world, rays.data(), nullptr, out, sizeof *out, list...);
                   }),
                   twin.raycast_all({3.1, 0}, {3.1, 8}));
  OwnedShape box;
  EXPECT_OK(jostle_shape_box(1, 2, &box.handle));
  const jostle_pose pose{{6, 0}, 0.3};
  EXPECT_OK(jostle_world_shape_cast(world, box.handle, &pose, 0.5, 9, nullptr, hits.data(), sizeof hits[0]));
  EXPECT_EQ(fields(hits[0]), fields(*twin.shape_cast(Box{1, 2}, {{6, 0}, 0.3}, {0.5, 9})));
}

TEST_F(CQuestions, NearestPadsItsRowsAndSeesRoundNoWall) {
  add_floor();
  const jostle_body above = add({3, 0}).bits();
  const jostle_body below = add({3, 7}).bits();
  const std::array<jostle_vec2, 2> points{{{3, 4}, {3, -4}}};
  auto options = initialised(jostle_nearest_options_init);
  options.count = 2;
  options.max_distance = 4;
  std::array<jostle_neighbor, 4> found{};
  const auto bodies = [&] {
    EXPECT_OK(jostle_world_nearest_batch(world, points.data(), 2, &options, found.data(), sizeof found[0]));
    return std::array{found[0].body, found[1].body, found[2].body, found[3].body};
  };
  EXPECT_EQ(bodies(), (std::array<jostle_body, 4>{below, above, above, 0}));
  EXPECT_EQ(found[0].distance, 2.5);
  options.blockers = 1U << JOSTLE_TERRAIN_LAYER;
  EXPECT_EQ(bodies(), (std::array<jostle_body, 4>{above, 0, above, 0}));
}

TEST_F(CQuestions, MovesACharacter) {
  const BodyId floor = add_floor();
  const BodyId id = add({1, 4}, PhysicsType::kKinematic);
  add({3, 4.5}, PhysicsType::kStatic);
  auto options = initialised(jostle_move_options_init);
  jostle_move_result result{};
  std::array<jostle_move_hit, 2> hits{};
  EXPECT_OK(
      jostle_body_preview_move(world, id.bits(), 3, 3, &options, &result, sizeof result, nullptr, 0, 0));
  EXPECT_EQ(std::pair(result.hit_count, result.hits_met), std::pair(0U, 2U));
  const MoveResult same = twin.move_and_slide(id, {3, 3});
  EXPECT_TRUE(agree(jostle_body_move_and_slide(world, id.bits(), 3, 3, &options, &result, sizeof result,
                                               hits.data(), sizeof hits[0], 1)));
  EXPECT_EQ(std::tuple(vec(result.position), vec(result.onward), result.on_floor, result.on_wall,
                       vec(result.wall_normal), result.hit_count),
            std::tuple(same.position, same.onward, true, true, same.wall_normal, 1U));
  EXPECT_EQ(
      std::tuple(hits[0].body, vec(hits[0].normal), hits[0].t, hits[0].side, hits[1].body),
      std::tuple(floor.bits(), same.hits[0].normal, same.hits[0].t, int{JOSTLE_BOTTOM}, jostle_body{0}));
  jostle_footing footing{};
  EXPECT_OK(jostle_body_footing(world, id.bits(), &footing, sizeof footing));
  EXPECT_EQ(std::pair(footing.floor, vec(footing.floor_normal)), std::pair(floor.bits(), Vec2{0, -1}));

  OwnedShape small;
  EXPECT_OK(jostle_shape_circle(0.2, &small.handle));
  bool resized = false;
  EXPECT_TRUE(twin.try_resize(id, Circle{0.2}));
  EXPECT_TRUE(agree(jostle_body_try_resize(world, id.bits(), small.handle, JOSTLE_BOTTOM, &resized)));
  EXPECT_TRUE(resized);
  options = {sizeof options, true, false, true, true, 0.5, 0.1, 0.2, 3, nullptr, nullptr};
  twin.move_and_slide(id, {-1, 1}, {0.5, 0.1, 0.2, true, false, 3, {}, true});
  EXPECT_TRUE(agree(
      jostle_body_move_and_slide(world, id.bits(), -1, 1, &options, &result, sizeof result, nullptr, 0, 0)));
}

TEST_F(CQuestions, AMovesFilterChoosesAndABadChoiceMovesNothing) {
  add_floor();
  const BodyId id = add({1, 4}, PhysicsType::kKinematic);
  jostle_move_response response = 9;
  auto options = initialised(jostle_move_options_init);
  options.filter = [](const jostle_move_hit*, void* context) {
    return *static_cast<jostle_move_response*>(context);
  };
  options.filter_context = &response;
  jostle_move_result result{};
  EXPECT_EQ(
      jostle_body_move_and_slide(world, id.bits(), 0, 3, &options, &result, sizeof result, nullptr, 0, 0),
      JOSTLE_BAD_INPUT);
  EXPECT_TRUE(agree());
  response = JOSTLE_PASS;
  EXPECT_OK(
      jostle_body_move_and_slide(world, id.bits(), 0, 3, &options, &result, sizeof result, nullptr, 0, 0));
  EXPECT_EQ(vec(result.position), (Vec2{1, 7}));
}

TEST_F(CQuestions, DrawsFiguresWithTheirPoints) {
  add({1, 2});
  add({20, 2});
  auto options = initialised(jostle_draw_options_init);
  options.has_view = true;
  options.view = {{0, 0}, {3, 3}};
  std::array<jostle_figure, 16> figures{};
  std::array<jostle_vec2, 64> points{};
  std::size_t figure_count = 0;
  std::size_t point_count = 0;
  const auto draw = [&](std::size_t room) {
    return jostle_world_debug_draw(world, &options, figures.data(), sizeof figures[0], room, &figure_count,
                                   points.data(), points.size(), &point_count);
  };
  EXPECT_EQ(draw(0), JOSTLE_TOO_SMALL);
  EXPECT_GT(point_count, 0U);
  EXPECT_OK(draw(figures.size()));
  const auto is_dynamic = [](const jostle_figure& figure) { return figure.kind == JOSTLE_DRAW_DYNAMIC; };
  ASSERT_EQ(std::count_if(figures.begin(), figures.end(), is_dynamic), 1);
  const jostle_figure circle = *std::find_if(figures.begin(), figures.end(), is_dynamic);
  EXPECT_EQ(std::tuple(circle.type, circle.radius, circle.point_count, vec(points[circle.first_point])),
            std::tuple(int{JOSTLE_FIGURE_CIRCLE}, 0.5, 1U, Vec2{1, 2}));
}

std::vector<Pair> sorted(const std::vector<jostle_pair>& given) {
  std::vector<Pair> pairs;
  for (const jostle_pair pair : given) pairs.push_back({pair.a, pair.b});
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

TEST(CPairs, FindsCirclesAndBoxesWithEachOption) {
  const std::vector<jostle_vec2> centers{{0.1, 0.1}, {1, 0.1}, {9.9, 0.1}, {0.1, 9.9}, {2.5, 0.1}};
  const std::vector<double> radii(5, 0.5);
  auto options = initialised(jostle_pair_options_init);
  const auto circles = [&](auto... list) {
    return jostle_find_circle_pairs(centers.data(), radii.data(), 5, &options, list...);
  };
  EXPECT_EQ(sorted(listed<jostle_pair>(circles)), (std::vector<Pair>{{0, 1}}));
  options.wrap = {{0, 0}, {10, 10}};
  options.has_wrap = true;
  EXPECT_EQ(sorted(listed<jostle_pair>(circles)),
            (std::vector<Pair>{{0, 1}, {0, 2}, {0, 3}, {1, 3}, {2, 3}}));
  options.wrap_y = false;
  EXPECT_EQ(sorted(listed<jostle_pair>(circles)), (std::vector<Pair>{{0, 1}, {0, 2}}));
  options.has_wrap = false;
  options.has_within = true;
  options.within = 0.6;
  EXPECT_EQ(sorted(listed<jostle_pair>(circles)), (std::vector<Pair>{{0, 1}, {1, 4}}));
  jostle_pair one{};
  std::size_t count = 0;
  EXPECT_EQ(circles(&one, 1U, &count), JOSTLE_TOO_SMALL);
  EXPECT_EQ(count, 2U);
  options.lon_lat = true;
  options.within = 110'000;
  EXPECT_EQ(sorted(listed<jostle_pair>(circles)), (std::vector<Pair>{{0, 1}}));

  const auto between = [&](auto... list) {
    return jostle_find_circle_pairs_between(&centers[1], radii.data(), 1, centers.data(), radii.data(), 5,
                                            nullptr, list...);
  };
  EXPECT_EQ(sorted(listed<jostle_pair>(between)), (std::vector<Pair>{{0, 0}, {0, 1}}));
  const std::vector<jostle_aabb> boxes{{{0, 0}, {2, 2}}, {{5, 5}, {6, 6}}, {{1, 1}, {3, 3}}};
  EXPECT_EQ(sorted(listed<jostle_pair>(
                [&](auto... list) { return jostle_find_box_pairs(boxes.data(), 3, nullptr, list...); })),
            (std::vector<Pair>{{0, 2}}));
  EXPECT_EQ(sorted(listed<jostle_pair>([&](auto... list) {
              return jostle_find_box_pairs_between(boxes.data(), 1, &boxes[1], 2, nullptr, list...);
            })),
            (std::vector<Pair>{{0, 1}}));
}

}  // namespace
}  // namespace jostle::c_tests
