#include "arrays.hpp"
#include "core/buffer.hpp"
#include "threads.hpp"

#include <cmath>

namespace jostle::python {
namespace {

/// A search, as `jostle._pairs.Search` describes it. Without radii the items are boxes.
class Search {
 public:
  explicit Search(nb::handle source)
      : has_boxes_(source.attr("first_radii").is_none()), has_two_sets_(!source.attr("second").is_none()) {
    open(first_, source.attr("first"));
    open(first_radii_, source.attr("first_radii"));
    open(second_, source.attr("second"));
    open(second_radii_, source.attr("second_radii"));
    options_.within = nb::cast<std::optional<double>>(source.attr("within"));
    options_.wrap = nb::cast<std::optional<Aabb>>(source.attr("wrap"));
    options_.index = nb::cast<Index>(source.attr("index"));
    options_.executor = make_interruptible_executor(nb::cast<int>(source.attr("threads")));
  }

  [[nodiscard]] std::vector<Pair> find() const {
    try {
      return is_parallel() ? find_in_parallel() : find_in_order();
    } catch (const std::bad_alloc&) {
      throw Error("the pairs are too many to hold in memory; count them, or search fewer shapes at a time");
    }
  }

  [[nodiscard]] std::vector<Pair> find_in_order() const {
    std::vector<Pair> found;
    found.reserve(2 * (has_boxes_ ? boxes(first_).size() : first().centers.size()));
    detail::prefer_huge_pages(found.data(), found.capacity() * sizeof(Pair));
    stream([&](std::span<const Pair> batch) {
      if (found.size() + batch.size() > limits::kMaxPairs)
        throw Error("there are more than " + std::to_string(limits::kMaxPairs) + " pairs, too many to hold");
      found.insert(found.end(), batch.begin(), batch.end());
    });
    return found;
  }

  /// For one set of circles.
  [[nodiscard]] std::uint64_t count() const {
    if (is_parallel()) return count_pairs(first().centers, first().radii, options_);
    std::uint64_t total = 0;
    stream([&](std::span<const Pair> batch) { total += batch.size(); });
    return total;
  }

  /// For circles. In a wrapping domain the second is taken at its image nearest to the first.
  [[nodiscard]] Distance distance_of(Pair pair) const {
    const Circles a = first();
    const Circles b = has_two_sets_ ? second() : a;
    const Vec2 from = a.centers[pair.a];
    Vec2 to = b.centers[pair.b];
    if (options_.wrap) {
      const Vec2 period = options_.wrap->size();
      to -= Vec2{period.x * std::round((to.x - from.x) / period.x),
                 period.y * std::round((to.y - from.y) / period.y)};
    }
    return distance(Circle{a.radii[pair.a]}, {from}, Circle{b.radii[pair.b]}, {to});
  }

 private:
  static void open(Buffer& buffer, nb::handle array) {
    if (!array.is_none() && !buffer.open(array)) throw nb::python_error();
  }
  static std::span<const Aabb> boxes(const Buffer& buffer) { return buffer.as<const Aabb>(); }

  [[nodiscard]] Circles first() const { return {first_.as<const Vec2>(), first_radii_.as<const double>()}; }
  [[nodiscard]] Circles second() const {
    return {second_.as<const Vec2>(), second_radii_.as<const double>()};
  }
  [[nodiscard]] bool is_parallel() const { return options_.executor->concurrency() > 1; }

  [[nodiscard]] std::vector<Pair> find_in_parallel() const {
    if (has_boxes_) {
      return has_two_sets_ ? find_pairs_between(boxes(first_), boxes(second_), options_)
                           : find_pairs(boxes(first_), options_);
    }
    return has_two_sets_ ? find_pairs_between(first(), second(), options_)
                         : find_pairs(first().centers, first().radii, options_);
  }

  /// On one thread the library bypasses the executor, so the batches are where signals are seen.
  void stream(PairCallback receive) const {
    SignalWatch signals;
    const auto watched = [&](std::span<const Pair> batch) {
      signals.poll();
      receive(batch);
    };
    if (has_boxes_ && has_two_sets_) {
      for_each_pair_between(boxes(first_), boxes(second_), watched, options_);
    } else if (has_boxes_) {
      for_each_pair(boxes(first_), watched, options_);
    } else if (has_two_sets_) {
      for_each_pair_between(first(), second(), watched, options_);
    } else {
      for_each_pair(first().centers, first().radii, watched, options_);
    }
  }

  bool has_boxes_;
  bool has_two_sets_;
  Buffer first_;
  Buffer first_radii_;
  Buffer second_;
  Buffer second_radii_;
  PairOptions options_;
};

struct DetailedPair {
  Pair pair;
  Distance distance;
};

nb::object find(nb::handle description) {
  const Search search(description);
  const std::vector<Pair> pairs = without_gil([&] { return search.find(); });
  const NewArray<std::int64_t> out(pairs.size(), "i8", 2);
  without_gil([&] {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      out.items[2 * i] = pairs[i].a;
      out.items[2 * i + 1] = pairs[i].b;
    }
  });
  return out.array;
}

nb::object find_with_details(nb::handle description) {
  const Search search(description);
  std::vector<DetailedPair> rows;
  without_gil([&] {
    const std::vector<Pair> pairs = search.find();
    rows.reserve(pairs.size());
    SignalWatch signals;
    for (const Pair pair : pairs) {
      if (rows.size() % 4096 == 0) signals.poll();
      rows.push_back({pair, search.distance_of(pair)});
    }
  });
  return to_table<DetailedPair>(rows, [](auto& column, const DetailedPair& row) {
    const Vec2 middle = (row.distance.point_a + row.distance.point_b) / 2;
    column("a", std::int64_t{row.pair.a});
    column("b", std::int64_t{row.pair.b});
    column("depth", 0 - row.distance.gap);
    column("normal_x", row.distance.normal.x);
    column("normal_y", row.distance.normal.y);
    column("point_x", middle.x);
    column("point_y", middle.y);
  });
}

}  // namespace

void bind_pairs(nb::module_& module) {
  module.def("find_pairs", &find);
  module.def("find_pairs_with_details", &find_with_details);
  module.def("count_pairs", [](nb::handle description) {
    const Search search(description);
    return without_gil([&] { return search.count(); });
  });
}

}  // namespace jostle::python
