// A program written against the C interface of 0.2. It checks only what later releases must keep.
//
// It passes its own copies of 0.2's structs, with their sizes, as a program that is already compiled does.
//
// Usage: binding STORED_FOLDER

#include "../names/c.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__, __LINE__)
#define DO(call) CHECK((call) == JOSTLE_OK)
#define OLD(name) struct frozen_jostle_##name

static void check(bool holds, const char* claim, int line) {
  if (holds) return;
  fprintf(stderr, "binding.c:%d: this no longer holds: %s\nThe last error: %s\n", line, claim,
          jostle_last_error());
  exit(1);
}

static bool is_near(double a, double b, double tolerance) { return a - b <= tolerance && b - a <= tolerance; }

static void pendulum(void) {
  OLD(world_config) config;
  DO(jostle_world_config_init((void*)&config, sizeof config));
  config.gravity.y = 10;
  jostle_world* world;
  DO(jostle_world_create((void*)&config, &world));

  OLD(body_def) def;
  DO(jostle_body_def_init((void*)&def, sizeof def));
  CHECK(def.struct_size == sizeof def && def.type == JOSTLE_DYNAMIC && def.mass == 1 && !def.rotates);
  def.position.x = 2;
  def.rotates = true;
  OLD(joint_def) hinge;
  DO(jostle_joint_def_init((void*)&hinge, sizeof hinge, JOSTLE_REVOLUTE));
  DO(jostle_body_add(world, (void*)&def, &hinge.b));
  hinge.has_limits = true;
  hinge.limits.upper = 0.5;
  jostle_joint joint;
  DO(jostle_joint_add(world, (void*)&hinge, &joint));
  for (int i = 0; i < 120; ++i) DO(jostle_world_step(world, 1.0 / 60));

  // Nothing may be written past the size that the caller gave.
  struct {
    OLD(joint_state) state;
    double after;
  } out = {.after = 7};
  DO(jostle_joint_get_state(world, joint, (void*)&out.state, sizeof out.state));
  CHECK(is_near(out.state.angle, 0.5, 0.03) && is_near(out.state.force.y, -10, 0.5) && out.after == 7);
  CHECK(jostle_world_step(NULL, 1) == JOSTLE_BAD_INPUT && strlen(jostle_last_error()) > 0);
  jostle_world_destroy(world);
}

static void pairs(void) {
  const jostle_vec2 centers[] = {{0, 0}, {9, 0}, {1.5, 0}};
  const double radii[] = {1, 1, 1};
  jostle_pair pair;
  size_t count;
  CHECK(jostle_find_circle_pairs(centers, radii, 3, NULL, &pair, 0, &count) == JOSTLE_TOO_SMALL &&
        count == 1);
  DO(jostle_find_circle_pairs(centers, radii, 3, NULL, &pair, 1, &count));
  CHECK(pair.a == 0 && pair.b == 2);
}

static char bytes[1 << 16];

/// Reads a file into `bytes`, and returns its size.
static size_t load(const char* folder, const char* name) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE* file = fopen(path, "rb");
  CHECK(file != NULL);
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  return size;
}

static void stored_hall(const char* folder) {
  jostle_world* world;
  jostle_navigator* navigator;
  DO(jostle_world_create(NULL, &world));
  DO(jostle_navigator_create(world, NULL, &navigator));
  DO(jostle_world_restore(world, bytes, load(folder, "hall.snapshot")));
  DO(jostle_navigator_restore(navigator, bytes, load(folder, "hall.navigator")));
  jostle_body ids[10];
  size_t count;
  DO(jostle_world_bodies(world, ids, 10, &count));
  const jostle_body last = ids[9];

  const jostle_vec2 point = {14, 3};
  OLD(goal) goal;
  DO(jostle_goal_init((void*)&goal, sizeof goal));
  goal.points = &point;
  goal.point_count = 1;
  DO(jostle_navigator_send(navigator, &last, 1, (void*)&goal, 3));
  for (int i = 0; i < 400; ++i) {
    DO(jostle_navigator_steer(navigator, 0.05));
    DO(jostle_world_step(world, 0.05));
  }
  jostle_navigation_status statuses[10];
  DO(jostle_navigator_statuses(navigator, ids, count, statuses));
  CHECK(statuses[2] == JOSTLE_ARRIVED && statuses[8] == JOSTLE_UNREACHABLE && statuses[9] == JOSTLE_ARRIVED);
  OLD(body_state) state;
  DO(jostle_body_get_state(world, last, (void*)&state, sizeof state));
  CHECK(is_near(state.position.x, 14, 1) && is_near(state.position.y, 3, 1));
  jostle_world_destroy(world);  // Handles may go in any order.
  jostle_navigator_destroy(navigator);
}

int main(int count, char** arguments) {
  if (count < 2) return 2;
  for (size_t i = 0; i < sizeof frozen_functions / sizeof *frozen_functions; ++i)
    CHECK(frozen_functions[i] != NULL);
  pendulum();
  pairs();
  stored_hall(arguments[1]);
  return 0;
}
