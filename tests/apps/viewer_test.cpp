#include <jostle/core/random.hpp>
#include <jostle/geometry/collide.hpp>

#include "viewer/painter.hpp"

#include <gtest/gtest.h>

#include <array>
#include <numbers>

namespace jostle::cli {
namespace {

constexpr Color kBlack{0, 0, 0};
constexpr Color kWhite{255, 255, 255};

Camera camera_on(const Aabb& area) {
  Camera camera(1e-9, 1e9);
  camera.set_screen({80, 60});
  camera.fit(area, {{}, camera.screen()});
  return camera;
}

// The white in a black frame, in whole pixels.
double ink(const Frame& frame) {
  double sum = 0;
  for (const std::uint32_t pixel : frame.pixels()) sum += (pixel & 0xffU) / 255.0;
  return sum;
}

// How many pixels are white although `covers` refuses their centres, or the reverse.
template <class Predicate>
int wrong_pixels(const Frame& frame, const Camera& camera, const Predicate& covers) {
  int wrong = 0;
  auto pixel = frame.pixels().begin();
  for (int y = 0; y < frame.height(); ++y) {
    for (int x = 0; x < frame.width(); ++x) {
      wrong += int{(*pixel++ == Frame::pack(kWhite)) != covers(camera.to_world({x + 0.5, y + 0.5}))};
    }
  }
  return wrong;
}

TEST(Viewer, ZoomKeepsWhatIsUnderThePointerEvenAtItsLimit) {
  Camera camera(0.5, 40);
  camera.set_screen({800, 600});
  camera.fit({{100, 100}, {300, 150}}, {{200, 0}, {800, 600}});
  EXPECT_LT(length(camera.to_screen({100, 125}) - Vec2{200, 300}), 1e-9);
  EXPECT_LT(length(camera.to_screen({300, 125}) - Vec2{800, 300}), 1e-9);

  const Vec2 anchor = camera.to_world({250, 320});
  for (const double factor : {1.25, 1000.0, 1e-9}) {
    camera.zoom(factor, {250, 320});
    EXPECT_LT(length(camera.to_screen(anchor) - Vec2{250, 320}), 1e-9);
  }
  EXPECT_EQ(camera.scale(), 0.5);
  camera.pan({30, -10});
  EXPECT_LT(length(camera.to_screen(anchor) - Vec2{280, 310}), 1e-9);
}

TEST(Viewer, TilesCoverTheirPixelsAtAnyZoom) {
  TileGridDef grid{.columns = 300, .rows = 200, .cell_size = {2, 3}, .origin = {-50, 7}};
  for (std::uint64_t i = 0; i < 60000; ++i)
    grid.solid.push_back(static_cast<std::uint8_t>(jostle::detail::mix_bits(i) % 2));
  for (const double width : {0.013, 9.71, 333.3, 2017.9}) {
    const Camera camera = camera_on(expanded({{-48.0001, 10.0003}, {-48.0001, 10.0003}}, width));
    Frame frame;
    Painter(frame, camera, kBlack).fill(grid, kWhite);
    const auto is_solid = [&](Vec2 point) {
      const double column = std::floor((point.x + 50) / 2);
      const double row = std::floor((point.y - 7) / 3);
      return column >= 0 && column < 300 && row >= 0 && row < 200 &&
             grid.solid[static_cast<std::size_t>(row * 300 + column)] != 0;
    };
    EXPECT_EQ(wrong_pixels(frame, camera, is_solid), 0) << width;
  }
}

TEST(Viewer, ShapesAreDrawnWhereTheyCollide) {
  const Camera camera = camera_on({{-4, -3}, {4, 3}});
  const Pose pose{{2.03, -1.01}, 0.7};
  for (const Shape& shape : {Shape(Box{7, 2}), Shape(Capsule{{-3, 0}, {1, 1}, 1}),
                             Shape(ConvexPolygon({{-4, 0}, {3, -2}, {1, 3}}))}) {
    Frame frame;
    Painter(frame, camera, kBlack).fill(shape, pose, kWhite);
    const auto collides = [&](Vec2 point) { return collide(shape, pose, Circle{0}, {point}).has_value(); };
    EXPECT_GT(ink(frame), 500);
    EXPECT_LE(wrong_pixels(frame, camera, collides),
              shape.as<Capsule>() != nullptr ? 4 : 0);  // Its ends have corners.
  }
}

TEST(Viewer, AConcaveOutlineKeepsItsNotch) {
  Frame frame;
  Painter(frame, camera_on({{0, 0}, {8, 6}}), kBlack)
      .fill(OutlineDef{.points = {{1, 1}, {2, 1}, {2, 3}, {3, 3}, {3, 1}, {4, 1}, {4, 4}, {1, 4}}}, kWhite);
  EXPECT_EQ(ink(frame), 700);
}

TEST(Viewer, ADotHasTheInkOfItsArea) {
  for (const double radius : {0.2, 0.5, 2.0, 20.0}) {
    Frame frame;
    frame.reset({80, 60}, kBlack);
    frame.fill_disc({40.3, 29.9}, radius, kWhite);
    const double area = std::numbers::pi * radius * radius;
    EXPECT_NEAR(ink(frame), area, 0.07 * area) << radius;
  }
}

TEST(Viewer, SmoothShapesHaveTheInkOfTheirAreaOrTheirRim) {
  const auto ink_of = [](const auto& draw) {
    Frame frame;
    frame.reset({80, 60}, kBlack);
    draw(frame);
    return ink(frame);
  };
  constexpr double kPi = std::numbers::pi;
  EXPECT_NEAR(ink_of([](Frame& f) { f.fill_box({40.3, 29.9}, {20, 10}, kWhite); }), 800, 1);
  EXPECT_NEAR(ink_of([](Frame& f) { f.fill_capsule({20, 10}, {60, 40}, 5, kWhite); }), 500 + 25 * kPi, 2);
  // The rim fades out from 1 to 2 pixels inside the edge.
  EXPECT_NEAR(ink_of([](Frame& f) {
                f.fill_disc({40.3, 29.9}, 20, kWhite, 0);
              }),
              kPi * (400 - 18.5 * 18.5), 2);
}

TEST(Viewer, BlendsEachChannelToTheNearestValue) {
  Frame frame;
  frame.reset({1, 1}, {255, 0, 100});
  frame.fill_polygon(std::array{Vec2{0, 0}, Vec2{9, 0}, Vec2{0, 9}}, {0, 255, 203}, 0.22);
  EXPECT_EQ(frame.pixels()[0], Frame::pack({199, 56, 123}));
}

TEST(Viewer, WhatLiesFarOffTheFrameIsClipped) {
  Frame frame;
  frame.reset({80, 60}, kBlack);
  frame.fill_disc({1e15, -1e15}, 0.1, kWhite);
  frame.fill_disc({-1e15, 30}, 50, kWhite);
  frame.draw_line({-1e15, -5}, {1e15, -5}, kWhite);
  frame.fill_polygon(std::array{Vec2{81, -1e15}, Vec2{1e15, 0}, Vec2{81, 1e15}}, kWhite);
  EXPECT_EQ(ink(frame), 0);
  frame.draw_line({-1e9, 7.5}, {1e9, 7.5}, kWhite);
  EXPECT_EQ(ink(frame), 80);
}

}  // namespace
}  // namespace jostle::cli
