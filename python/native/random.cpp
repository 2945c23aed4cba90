#include "arrays.hpp"

#include <bit>

namespace jostle::python {
namespace {

/// An array of `count` results of `draw`, each of which is `width` values of NumPy's `type`.
template <class Draw>
nb::object draw_many(std::size_t count, const char* type, std::size_t width, const Draw& draw) {
  const NewArray<decltype(draw())> out(count, type, width);
  std::ranges::generate(out.items, draw);
  return out.array;
}

}  // namespace

void bind_random(nb::module_& module) {
  nb::class_<Random>(module, "Random")
      .def(nb::init<std::uint64_t, std::uint64_t>())
      .def("state", [](const Random& random) { return std::bit_cast<std::uint64_t>(random); })
      .def("set_state", [](Random& random, std::uint64_t state) { random = std::bit_cast<Random>(state); })
      .def("next", [](Random& random,
                      std::size_t size) { return draw_many(size, "u8", 1, [&] { return random.next(); }); })
      .def("uniform",
           [](Random& random, double low, double high, std::size_t size) {
             return draw_many(size, "f8", 1, [&] { return random.uniform(low, high); });
           })
      .def("below",
           [](Random& random, std::uint32_t count, std::size_t size) {
             return draw_many(size, "i8", 1, [&] { return std::int64_t{random.below(count)}; });
           })
      .def("point_in",
           [](Random& random, const Aabb& box, std::size_t size) {
             return draw_many(size, "f8", 2, [&] { return random.point_in(box); });
           })
      .def("direction", [](Random& random, std::size_t size) {
        return draw_many(size, "f8", 2, [&] { return random.direction(); });
      });
}

}  // namespace jostle::python
