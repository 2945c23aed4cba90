#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace jostle {

template <class Signature>
class FunctionRef;

/// A callback parameter that accepts any callable and never allocates. It does not own the callable, so
/// pass it down and do not store it.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Callable,
            class = std::enable_if_t<std::is_invocable_r_v<Result, const Callable&, Arguments...>>>
  FunctionRef(const Callable& callable)  // NOLINT(google-explicit-constructor): stands in for the callable
      : callable_(std::addressof(callable)), call_([](const void* target, Arguments... arguments) {
          return static_cast<Result>(
              (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...));
        }) {}

  Result operator()(Arguments... arguments) const {
    return call_(callable_, std::forward<Arguments>(arguments)...);
  }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace jostle
