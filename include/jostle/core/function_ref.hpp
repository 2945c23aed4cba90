#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace jostle {

template <class Signature>
class FunctionRef;

/// A reference to a function or any callable object, for use as a parameter. It never allocates. It does not
/// copy the callable, so pass it on to other functions but do not store it.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Callable, class = std::enable_if_t<!std::is_same_v<std::decay_t<Callable>, FunctionRef> &&
                                                     std::is_invocable_r_v<Result, Callable&, Arguments...>>>
  FunctionRef(Callable&& callable) {  // NOLINT(google-explicit-constructor): stands in for the callable
    using Plain = std::decay_t<Callable>;
    if constexpr (std::is_function_v<std::remove_pointer_t<Plain>>) {
      target_.function = reinterpret_cast<void (*)()>(static_cast<Plain>(callable));
      call_ = [](Target target, Arguments... arguments) -> Result {
        return static_cast<Result>(
            reinterpret_cast<Plain>(target.function)(std::forward<Arguments>(arguments)...));
      };
    } else {
      target_.object = const_cast<Plain*>(std::addressof(callable));
      call_ = [](Target target, Arguments... arguments) -> Result {
        auto& object = *static_cast<std::remove_reference_t<Callable>*>(target.object);
        return static_cast<Result>(object(std::forward<Arguments>(arguments)...));
      };
    }
  }

  /// Calls the callable, and passes on any exception.
  Result operator()(Arguments... arguments) const {
    return call_(target_, std::forward<Arguments>(arguments)...);
  }

 private:
  union Target {
    void* object;
    void (*function)();
  };

  Target target_{};
  Result (*call_)(Target, Arguments...) = nullptr;
};

}  // namespace jostle
