#include "spatial/pair_set.hpp"

#include "core/check.hpp"
#include "spatial/cell_table.hpp"

namespace jostle::detail {

Proximity proximity_of(const PairOptions& options) {
  if (options.within) check_size("within", *options.within);
  return {options.within.value_or(0), options.within.has_value()};
}

Torus torus_of(const PairOptions& options) {
  if (!options.wrap) return {};
  check_domain("wrap", *options.wrap);
  return Torus(*options.wrap, options.wrap_x, options.wrap_y);
}

PairSet::PairSet(Circles circles, const PairOptions& options, Executor& executor) : discs_(circles) {
  check_same_length("radii", circles.radii.size(), "centers", circles.centers.size());
  check_count("the number of circles", circles.centers.size(), limits::kMaxItems);
  build(options, proximity_of(options), executor);
  // The index has checked the rest, but it accepts the larger radii of bounding circles.
  const auto huge = std::find_if(circles.radii.begin(), circles.radii.end(),
                                 [](double radius) { return radius > limits::kMaxCoordinate; });
  if (huge != circles.radii.end()) {
    check_size({"radii", static_cast<std::size_t>(huge - circles.radii.begin())}, *huge);
  }
}

PairSet::PairSet(std::span<const Aabb> boxes, const PairOptions& options, Executor& executor)
    : boxes_(boxes) {
  check_count("the number of boxes", boxes.size(), limits::kMaxItems);
  own_centers_.resize(boxes.size());
  own_radii_.resize(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    check_box({"boxes", i}, boxes[i]);
    own_centers_[i] = boxes[i].center();
    const double radius = length(boxes[i].size()) / 2;
    own_radii_[i] = radius + 8 * rounding_margin(magnitude(own_centers_[i]) + radius);
  }
  discs_ = {own_centers_, own_radii_};
  build(options, {proximity_of(options).within * (1 + 0x1p-48), true}, executor);
}

void PairSet::build(const PairOptions& options, Proximity proximity, Executor& executor) {
  if (const Torus torus = torus_of(options); torus.wraps()) {
    own_centers_.resize(discs_.centers.size());
    for (std::size_t i = 0; i < discs_.centers.size(); ++i) {
      check_vector({"centers", i}, discs_.centers[i]);
      own_centers_[i] = torus.folded(discs_.centers[i]);
    }
    discs_.centers = own_centers_;
  }
  index_ = make_disc_index(options.index);
  index_->build(discs_, proximity, executor);
}

Aabb PairSet::box(std::size_t i) const {
  return translated(boxes_[i], discs_.centers[i] - boxes_[i].center());
}

}  // namespace jostle::detail
