#include "arrays.hpp"
#include "pair_arguments.hpp"
#include "threads.hpp"

#include <cmath>

namespace jostle::python {
namespace {

/// A row of the array of pairs.
struct Rows {
  std::int64_t src = 0;
  std::int64_t dst = 0;
};

/// An array of pairs that grows, so that they are written once. NumPy puts a large one on huge pages.
class PairArray {
 public:
  explicit PairArray(std::size_t expected) : expected_(expected) {}

  /// Call it without the GIL.
  void append(std::span<const Pair> pairs) {
    const std::size_t size = size_ + pairs.size();
    if (size > room_.size()) grow(size);
    std::ranges::transform(pairs, room_.subspan(size_).begin(), [](Pair pair) {
      return Rows{pair.a, pair.b};
    });
    size_ = size;
  }

  [[nodiscard]] nb::object take() {
    if (!array_) return NewArray<Rows>(0, "i8", 2).array;
    array_.attr("resize")(nb::make_tuple(size_, 2), nb::arg("refcheck") = false);
    return std::move(array_);
  }

 private:
  void grow(std::size_t size) {
    if (size > limits::kMaxPairs)
      throw Error("there are more than " + std::to_string(limits::kMaxPairs) + " pairs, too many to hold");
    const std::size_t count = std::min(limits::kMaxPairs, std::max({size, 2 * size_, expected_}));
    const HeldGil gil;
    nb::object larger = nb::module_::import_("numpy").attr("empty")(nb::make_tuple(count, 2), "i8");
    const std::span<Rows> room = Buffer(larger).as<Rows>();
    std::ranges::copy(room_.first(size_), room.begin());
    array_ = std::move(larger);
    room_ = room;
  }

  std::size_t expected_;
  nb::object array_;
  std::span<Rows> room_;
  std::size_t size_ = 0;
};

/// One set, as `jostle._pair_search.Shapes` describes it: circles or, without radii, boxes.
class Shapes {
 public:
  explicit Shapes(nb::handle source) : places_(source.attr("places")) {
    if (const nb::object radii = source.attr("radii"); !radii.is_none()) radii_.emplace(radii);
  }

  [[nodiscard]] bool are_boxes() const { return !radii_; }
  [[nodiscard]] std::span<const Aabb> boxes() const { return places_.as<const Aabb>(); }
  [[nodiscard]] std::span<const Vec2> centers() const { return places_.as<const Vec2>(); }
  [[nodiscard]] Numbers radii() const { return radii_ ? radii_->as<const double>() : Numbers{}; }
  [[nodiscard]] Circles circles() const { return {centers(), radii()}; }

  [[nodiscard]] std::size_t size() const { return are_boxes() ? boxes().size() : centers().size(); }
  [[nodiscard]] Vec2 center(std::size_t row) const {
    return are_boxes() ? boxes()[row].center() : centers()[row];
  }
  [[nodiscard]] Shape shape(std::size_t row) const {
    if (!are_boxes()) return Circle{radii()[row]};
    const Vec2 sides = boxes()[row].size();
    return Box{sides.x, sides.y};
  }

 private:
  Buffer places_;
  std::optional<Buffer> radii_;
};

/// A search, as `jostle._pair_search.Search` describes it.
class Search {
 public:
  explicit Search(nb::handle source) : first_(source.attr("first")), options_(pair_options_of(source)) {
    if (const nb::object second = source.attr("second"); !second.is_none()) second_.emplace(second);
  }

  [[nodiscard]] nb::object find() const {
    PairArray found(is_parallel() ? 0 : 2 * first_.size());
    without_gil([&] {
      if (!is_parallel()) return stream([&](std::span<const Pair> batch) { found.append(batch); });
      found.append(with_sets([&](auto... sets) { return find_pairs(sets..., options_); },
                             [&](auto... sets) { return find_pairs_between(sets..., options_); }));
    });
    return found.take();
  }

  [[nodiscard]] std::uint64_t count() const {
    const ReleasedGil released;
    if (is_parallel()) {
      return with_sets([&](auto... sets) { return count_pairs(sets..., options_); },
                       [&](auto... sets) { return count_pairs_between(sets..., options_); });
    }
    std::uint64_t total = 0;
    stream([&](std::span<const Pair> batch) { total += batch.size(); });
    return total;
  }

  /// In a wrapping domain the second is taken at its image nearest to the first.
  [[nodiscard]] Distance distance_of(Rows pair) const {
    const Shapes& second = second_ ? *second_ : first_;
    const auto a = static_cast<std::size_t>(pair.src);
    const auto b = static_cast<std::size_t>(pair.dst);
    const Vec2 from = first_.center(a);
    Vec2 to = second.center(b);
    if (options_.lon_lat)
      return {sphere_distance(from, to) - (first_.radii()[a] + second.radii()[b]),
              sphere_direction(from, to)};
    if (options_.wrap) {
      const Vec2 period = options_.wrap->size();
      if (options_.wrap_x) to.x -= period.x * std::round((to.x - from.x) / period.x);
      if (options_.wrap_y) to.y -= period.y * std::round((to.y - from.y) / period.y);
    }
    return distance(first_.shape(a), {from}, second.shape(b), {to});
  }

 private:
  [[nodiscard]] bool is_parallel() const { return options_.executor->concurrency() > 1; }

  /// Calls the function for one set or that for two, with the sets as the library takes them.
  template <class One, class Two>
  [[nodiscard]] auto with_sets(const One& one, const Two& two) const -> decltype(two(Circles{}, Circles{})) {
    if (!second_) return first_.are_boxes() ? one(first_.boxes()) : one(first_.centers(), first_.radii());
    return first_.are_boxes() ? two(first_.boxes(), second_->boxes())
                              : two(first_.circles(), second_->circles());
  }

  /// On one thread the library bypasses the executor, so the batches are where signals are seen.
  void stream(PairCallback receive) const {
    SignalWatch signals;
    const auto watched = [&](std::span<const Pair> batch) {
      signals.poll();
      receive(batch);
    };
    with_sets([&](auto... sets) { for_each_pair(sets..., watched, options_); },
              [&](auto... sets) { for_each_pair_between(sets..., watched, options_); });
  }

  Shapes first_;
  std::optional<Shapes> second_;
  PairOptions options_;
};

struct DetailedPair {
  Rows rows;
  Vec2 normal;
  double depth = 0;
};

nb::object pair_details(nb::handle description, std::span<const Rows> pairs, Vec2 up) {
  const Search search(description);
  std::vector<DetailedPair> details;
  without_gil([&] {
    details.reserve(pairs.size());
    SignalWatch signals;
    for (const Rows pair : pairs) {
      if (details.size() % 4096 == 0) signals.poll();
      const Distance apart = search.distance_of(pair);
      details.push_back({pair, apart.normal + Vec2{}, 0 - apart.gap});  // Neither is then a negative zero.
    }
  });
  return to_table<DetailedPair>(details, [up](auto& column, const DetailedPair& pair) {
    column("src", pair.rows.src);
    column("dst", pair.rows.dst);
    column("normal_x", pair.normal.x);
    column("normal_y", pair.normal.y);
    column("depth", pair.depth);
    column("side", word_for(side_of(pair.normal, up)));
  });
}

nb::object table_of_nearest(const std::vector<NearPoint>& found) {
  return to_table<NearPoint>(found, [](auto& column, const NearPoint& neighbor) {
    column("src", std::int64_t{neighbor.a});
    column("dst", std::int64_t{neighbor.b});
    column("distance", neighbor.distance);
  });
}

nb::object nearest_places(Points queries, Points places, std::size_t count, double max_distance,
                          int threads) {
  const NearestPointOptions options{count, max_distance, threads, make_interruptible_executor(threads)};
  return table_of_nearest(without_gil([&] { return nearest_on_sphere(queries, places, options); }));
}

/// With no second set, it finds the nearest others among the first.
nb::object nearest_in_plane(std::span<const Vec2> first, nb::handle second, std::size_t count,
                            double max_distance, int threads) {
  const NearestPointOptions options{count, max_distance, threads, make_interruptible_executor(threads)};
  const std::optional<Buffer> others = second.is_none() ? std::nullopt : std::make_optional<Buffer>(second);
  const std::span<const Vec2> points = others ? others->as<const Vec2>() : first;
  const bool is_between = others.has_value();
  const std::vector<NearPoint> found = without_gil([&] {
    return is_between ? nearest_points_between(first, points, options) : nearest_points(first, options);
  });
  return table_of_nearest(found);
}

}  // namespace

void bind_pairs(nb::module_& module) {
  module.def("find_pairs", [](nb::handle description) { return Search(description).find(); });
  module.def("count_pairs", [](nb::handle description) { return Search(description).count(); });
  module.def("pair_details", &pair_details);
  module.def("nearest_in_plane", &nearest_in_plane, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
             nb::arg());
  module.def("nearest_on_sphere", &nearest_places);
  module.attr("earth_radius") = kEarthRadius;
}

}  // namespace jostle::python
