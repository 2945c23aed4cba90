#pragma once

#include "viewer/camera.hpp"
#include "viewer/input.hpp"
#include "workloads/army.hpp"

#include <optional>

namespace jostle::cli {

/// Works an army with the mouse. The left button selects, or builds with B held, or removes walls with X.
/// The right button sends.
class Commander {
 public:
  /// Call in each frame.
  void update(workloads::Army& army, World& world, const Input& input, const Camera& camera) {
    if (input.right_click) army.send(world, camera.to_world(*input.right_click));
    const Vec2 pointer = camera.to_world(input.pointer);
    if (input.grip && !stroke_) stroke_ = Stroke{pointer, input.is_down(Key::kB), input.is_down(Key::kX)};
    if (!stroke_) return;
    // This runs in the frame of the release too, as the mouse may have moved since the frame before.
    if (stroke_->builds || stroke_->removes) {
      army.set_walls(world, stroke_->from, pointer, stroke_->builds);
      stroke_->from = pointer;
    } else {
      army.select(world, stroke_->from, pointer);
    }
    if (input.grip) return;
    stroke_.reset();
    army.end_selecting();
  }

  /// Whether the left button is in use, so that its drag must not pan.
  [[nodiscard]] bool is_busy() const { return stroke_.has_value(); }

 private:
  struct Stroke {
    Vec2 from;
    bool builds = false;
    bool removes = false;
  };

  std::optional<Stroke> stroke_;
};

}  // namespace jostle::cli
