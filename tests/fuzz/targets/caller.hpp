#pragma once

#include "fuzz/targets/choices.hpp"
#include "fuzz/targets/twins.hpp"

#include <tuple>

namespace jostle::fuzz {

/// The rigid calls take bytes of their own, so they would change the meaning of the other targets' kept
/// inputs.
enum class Calls : std::uint8_t { kOfTheCrowd, kRigidToo };

/// Makes the calls of `World` that its choices name.
class Caller {
 public:
  Caller(Twins& twins, Choices& choices, Calls calls = Calls::kOfTheCrowd);

  /// Goes on until the choices are used up.
  void run();

 private:
  template <class Parameter>
  struct Kept {
    using Type = Parameter;
  };
  template <class Element>
  struct Kept<std::span<const Element>> {
    using Type = std::vector<Element>;
  };
  template <class... Parameters>
  using Arguments = std::tuple<typename Kept<std::decay_t<Parameters>>::Type...>;

  template <class Result, class... Parameters>
  bool call(const char* name, Result (World::*member)(Parameters...),
            const Arguments<Parameters...>& arguments);
  template <class Result, class... Parameters>
  void call(const char* name, Result (World::*member)(Parameters...) const,
            const Arguments<Parameters...>& arguments);

  void add();
  void add_terrain();
  void change_world();
  void change_body();
  void change_rigid_body();
  void change_joint();
  void move_character();
  void call_in_bulk();
  void read();
  void query();
  void query_in_batch();
  void use_snapshot();

  /// Mostly a living id, and at times a stale or a made-up one.
  BodyId id();
  /// The same, but one that `suits` if there is any.
  BodyId id_where(FunctionRef<bool(BodyId)> suits);
  std::vector<BodyId> ids();
  QueryFilter filter();
  NearestOptions nearest_options(bool limited);
  BodyDef body();
  JointDef joint();
  Cell cell() { return {in_.index(12), in_.index(12)}; }

  Twins& twins_;
  const World& world_;
  Choices& in_;
  Calls calls_;
  std::size_t throng_;  // How many bodies the throng started with, or 0.
};

}  // namespace jostle::fuzz
