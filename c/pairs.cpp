// Pairs among arrays of circles or boxes.

#include "errors.hpp"
#include "handles.hpp"
#include "values.hpp"

#include <jostle/spatial/find_pairs.hpp>

using namespace jostle;
using namespace jostle::c;

namespace {

PairOptions read_pair_options(const jostle_pair_options* given) {
  if (given == nullptr) return {};
  const auto options = read_struct("options", given);
  return {.within = given_if(options.has_within, options.within),
          .wrap = given_if(options.has_wrap, from_c(options.wrap)),
          .index = choice("index", options.index, Index::kQuadtree),
          .threads = options.threads,
          .lon_lat = options.lon_lat,
          .wrap_x = options.wrap_x,
          .wrap_y = options.wrap_y};
}

Circles read_circles(const jostle_vec2* centers, const double* radii, std::size_t size) {
  return {array_of<Vec2>("centers", centers, size), array("radii", radii, size)};
}

/// Hands `search` a callback that puts the pairs straight into the list, and counts those that do not fit.
void write_pairs(const List<jostle_pair>& list, FunctionRef<void(PairCallback)> search) {
  std::size_t& count = required("count", list.count);
  std::uint64_t found = 0;
  search([&](std::span<const Pair> pairs) {
    if (list.items != nullptr && found + pairs.size() <= list.capacity) {
      std::transform(pairs.begin(), pairs.end(), list.items + found, [](Pair pair) {
        return jostle_pair{pair.a, pair.b};
      });
    }
    found += pairs.size();
  });
  count = static_cast<std::size_t>(found);
  if (count != found) throw Error("there are more pairs than a size_t can count");
  if (list.items != nullptr) check_list_fits(count, list.capacity);
}

}  // namespace

jostle_status jostle_pair_options_init(jostle_pair_options* options, size_t struct_size) {
  return guarded([&] { write_struct("options", options, struct_size, {.wrap_x = true, .wrap_y = true}); });
}

jostle_status jostle_find_circle_pairs(const jostle_vec2* centers, const double* radii, size_t size,
                                       const jostle_pair_options* options, jostle_pair* out, size_t capacity,
                                       size_t* count) {
  return guarded([&] {
    const Circles circles = read_circles(centers, radii, size);
    write_pairs({out, capacity, count}, [&](PairCallback take) {
      for_each_pair(circles.centers, circles.radii, take, read_pair_options(options));
    });
  });
}

jostle_status jostle_find_box_pairs(const jostle_aabb* boxes, size_t size, const jostle_pair_options* options,
                                    jostle_pair* out, size_t capacity, size_t* count) {
  return guarded([&] {
    write_pairs({out, capacity, count}, [&](PairCallback take) {
      for_each_pair(array_of<Aabb>("boxes", boxes, size), take, read_pair_options(options));
    });
  });
}

jostle_status jostle_find_circle_pairs_between(const jostle_vec2* centers_a, const double* radii_a,
                                               size_t size_a, const jostle_vec2* centers_b,
                                               const double* radii_b, size_t size_b,
                                               const jostle_pair_options* options, jostle_pair* out,
                                               size_t capacity, size_t* count) {
  return guarded([&] {
    write_pairs({out, capacity, count}, [&](PairCallback take) {
      for_each_pair_between(read_circles(centers_a, radii_a, size_a),
                            read_circles(centers_b, radii_b, size_b), take, read_pair_options(options));
    });
  });
}

jostle_status jostle_find_box_pairs_between(const jostle_aabb* boxes_a, size_t size_a,
                                            const jostle_aabb* boxes_b, size_t size_b,
                                            const jostle_pair_options* options, jostle_pair* out,
                                            size_t capacity, size_t* count) {
  return guarded([&] {
    write_pairs({out, capacity, count}, [&](PairCallback take) {
      for_each_pair_between(array_of<Aabb>("boxes_a", boxes_a, size_a),
                            array_of<Aabb>("boxes_b", boxes_b, size_b), take, read_pair_options(options));
    });
  });
}
