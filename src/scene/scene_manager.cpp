#include <jostle/core/error.hpp>
#include <jostle/scene/scene_manager.hpp>

#include "core/check.hpp"
#include "scene/scene_state.hpp"

#include <algorithm>
#include <utility>

namespace jostle {
namespace {

using detail::SceneState;

[[noreturn]] void reject_name(std::string_view name, std::string_view requirement) {
  detail::reject("name", std::string("\"").append(name).append("\""), requirement);
}

}  // namespace

Scene& SceneManager::add(const std::string& name, const SceneConfig& config) {
  check_new_name(name);
  return keep(name, std::make_unique<Scene>(config));
}

Scene& SceneManager::add(const std::string& name, const SceneConfig& config,
                         std::span<const std::byte> snapshot) {
  check_new_name(name);
  return keep(name, std::make_unique<Scene>(config, snapshot));
}

void SceneManager::check_new_name(const std::string& name) const {
  if (name.empty()) reject_name(name, "not be empty");
  if (scenes_.contains(name)) reject_name(name, "not be that of another scene");
}

Scene& SceneManager::keep(const std::string& name, std::unique_ptr<Scene> scene) {
  current_name_.reserve(name.size());  // So that nothing can fail once the scene is in.
  Scene& kept = *scenes_.emplace(name, std::move(scene)).first->second;
  if (current_name_.empty()) current_name_ = name;
  return kept;
}

bool SceneManager::remove(std::string_view name) {
  const auto entry = scenes_.find(name);
  if (entry == scenes_.end()) return false;
  removed_.push_back(std::move(entry->second));
  SceneState::of(*removed_.back()).interrupt();
  if (entry->first == current_name_) current_name_.clear();
  scenes_.erase(entry);
  destroy_removed();
  return true;
}

void SceneManager::switch_to(std::string_view name) {
  if (!scenes_.contains(name)) reject_name(name, "be that of a scene");
  if (name == current_name_) return;
  Scene* const old = current();
  current_name_ = name;
  if (old != nullptr) SceneState::of(*old).interrupt();
}

Scene* SceneManager::find(std::string_view name) const {
  const auto entry = scenes_.find(name);
  return entry == scenes_.end() ? nullptr : entry->second.get();
}

double SceneManager::update(double elapsed) {
  if (is_running()) throw Error("SceneManager::update was called from a hook");
  if (current() == nullptr) throw Error("SceneManager::update was called with no current scene");
  current()->update(elapsed);
  destroy_removed();
  return current() != nullptr ? current()->interpolation() : 0;
}

// A hook of one scene may hold references into another, so none is destroyed while any runs.
void SceneManager::destroy_removed() {
  if (is_running()) return;
  const std::vector<std::unique_ptr<Scene>> doomed = std::exchange(removed_, {});
}

bool SceneManager::is_running() const {
  return std::ranges::any_of(scenes_,
                             [](const auto& entry) { return SceneState::of(*entry.second).running; }) ||
         std::ranges::any_of(removed_, [](const auto& scene) { return SceneState::of(*scene).running; });
}

}  // namespace jostle
