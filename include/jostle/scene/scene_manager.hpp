#pragma once

#include <jostle/scene/scene.hpp>

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jostle {

/// A set of named scenes. Only the current one runs, and the others wait unchanged.
///
/// A hook may add, remove and switch scenes, including its own. The step under way is then completed, and no
/// more are run until the next `update`.
class SceneManager {
 public:
  /// Adds a scene, which becomes current if no scene is. Throws `Error` if the name is empty or taken, or for
  /// arguments that the constructors of `Scene` refuse.
  Scene& add(const std::string& name, const SceneConfig& config = {});
  Scene& add(const std::string& name, const SceneConfig& config, std::span<const std::byte> snapshot);
  /// Destroys the scene, once no hook is running. Returns false if there is no such scene. Removing the
  /// current one leaves none current.
  bool remove(std::string_view name);
  /// Makes that scene current. Throws `Error` if there is no such scene.
  void switch_to(std::string_view name);

  /// The scene with that name, or null.
  [[nodiscard]] Scene* find(std::string_view name) const;
  /// The current scene, or null if there is none.
  [[nodiscard]] Scene* current() const { return find(current_name_); }
  /// The name of the current scene. It is empty if there is none.
  [[nodiscard]] const std::string& current_name() const { return current_name_; }

  /// Updates the current scene, and returns the interpolation factor of the one that is current afterwards.
  /// Throws `Error` if none is current, or if called from a hook.
  double update(double elapsed);

 private:
  void check_new_name(const std::string& name) const;
  Scene& keep(const std::string& name, std::unique_ptr<Scene> scene);
  void destroy_removed();
  [[nodiscard]] bool is_running() const;

  std::map<std::string, std::unique_ptr<Scene>, std::less<>> scenes_;
  std::vector<std::unique_ptr<Scene>> removed_;  ///< Kept while their hooks may still be running.
  std::string current_name_;
};

}  // namespace jostle
