#pragma once

#include "world/joints/joint.hpp"

namespace jostle::detail {

/// Holds the joints by the indexes of their ids, and keeps the bodies' `JointGraph` in step. Input is not
/// checked here. If `add` runs out of memory nothing changes, and the removals allocate nothing.
class JointStore {
 public:
  struct Entry {
    std::uint32_t generation = 1;
    bool is_used = false;
    Joint joint;
  };

  Buffer<JointBreak> broken;  ///< In the last step.
  bool may_break = false;     ///< Whether the solver has just overloaded any.

  JointStore() = default;
  JointStore(const JointStore& other);
  JointStore& operator=(const JointStore& other);
  ~JointStore() = default;

  JointId add(const Joint& joint, BodyStore& bodies);
  void replace(std::uint32_t index, const Joint& joint) {
    entries_[index].joint = joint;
    entries_[index].joint.layout = layout_of(joint);
  }
  void remove(std::uint32_t index, BodyStore& bodies);
  void remove_all_of(std::uint32_t handle, BodyStore& bodies);
  /// Removes the joints that bore more than their strength in this step, and lists them in `broken`.
  void break_overloaded(const Torus& torus, BodyStore& bodies);
  /// Fills an empty store. `entries` and `free` must be consistent.
  void restore(Buffer<Entry> entries, Buffer<std::uint32_t> free, BodyStore& bodies);

  [[nodiscard]] bool contains(JointId id) const {
    return id.index < entries_.size() && entries_[id.index].is_used &&
           entries_[id.index].generation == id.generation;
  }
  [[nodiscard]] JointId id(std::uint32_t index) const { return {index, entries_[index].generation}; }
  [[nodiscard]] Joint& operator[](std::uint32_t index) { return entries_[index].joint; }
  [[nodiscard]] const Joint& operator[](std::uint32_t index) const { return entries_[index].joint; }
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] std::span<const std::uint32_t> free_indexes() const { return free_; }

  /// Calls `visit(index)` for each joint, in order.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
      if (entries_[index].is_used) visit(index);
    }
  }

 private:
  Buffer<Entry> entries_;
  Buffer<std::uint32_t> free_;  // It has room for all of them.
};

}  // namespace jostle::detail
