#pragma once

#include "arguments.hpp"

#include <jostle/jostle.h>
#include <jostle/steering/navigator.hpp>
#include <jostle/world/world.hpp>

#include <memory>

// What the opaque pointers of jostle.h point to.

// NOLINTBEGIN(readability-identifier-naming): these are the C interface's names
struct jostle_shape {
  jostle::Shape shape;
};

struct jostle_world {
  /// Its navigators share it, since a garbage collector destroys things in any order.
  std::shared_ptr<jostle::World> world;
};

struct jostle_world_save {
  jostle::WorldSave save;
};

struct jostle_navigator {
  std::shared_ptr<jostle::World> world;
  jostle::Navigator navigator;
};

struct jostle_navigator_save {
  jostle::NavigatorSave save;
};
// NOLINTEND(readability-identifier-naming)

namespace jostle::c {

[[nodiscard]] inline const Shape& open(const jostle_shape* shape) { return required("shape", shape).shape; }
[[nodiscard]] inline World& open(jostle_world* world) { return *required("world", world).world; }
[[nodiscard]] inline const World& open(const jostle_world* world) { return *required("world", world).world; }
[[nodiscard]] inline Navigator& open(jostle_navigator* navigator) {
  return required("navigator", navigator).navigator;
}
[[nodiscard]] inline const Navigator& open(const jostle_navigator* navigator) {
  return required("navigator", navigator).navigator;
}

/// Gives the caller a new handle that holds what `make` returns, or null if that throws.
template <class Handle, class Make>
void create(Handle** out, Make make) {
  required("out", out) = nullptr;
  *out = new Handle{make()};
}

}  // namespace jostle::c
