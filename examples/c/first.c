// A crowd finds its way through a door, and rings a bell on a hinge as it passes.
#include <jostle/jostle.h>

#include <stdio.h>
#include <stdlib.h>

enum { kPeople = 100, kMostEvents = 64, kBellLayer = 1, kMostFrames = 3600 };
static const double kDt = 1.0 / 60;

static void check(jostle_status status) {
  if (status == JOSTLE_OK) return;
  fprintf(stderr, "jostle: %s\n", jostle_last_error());
  exit(EXIT_FAILURE);
}

// A room of 40 by 20, with a wall down its middle that has a door 4 wide.
static jostle_world* make_room(void) {
  jostle_world_config config;
  check(jostle_world_config_init(&config, sizeof config));
  config.has_bounds = true;
  config.bounds.max = (jostle_vec2){40, 20};
  jostle_world* world = NULL;
  check(jostle_world_create(&config, &world));

  const uint8_t wall[] = {1, 1, 0, 1, 1};
  jostle_tile_grid_def tiles;
  check(jostle_tile_grid_def_init(&tiles, sizeof tiles));
  tiles.columns = 1;
  tiles.rows = 5;
  tiles.cell_size = (jostle_vec2){1, 4};
  tiles.origin = (jostle_vec2){20, 0};
  check(jostle_tiles_add(world, &tiles, wall, sizeof wall, NULL));
  return world;
}

static void add_bell(jostle_world* world) {
  jostle_shape* plank = NULL;
  check(jostle_shape_box(0.2, 2, &plank));
  jostle_body_def bell;
  check(jostle_body_def_init(&bell, sizeof bell));
  bell.shape = plank;
  bell.position = (jostle_vec2){22, 9};
  bell.rotates = true;
  bell.layer = kBellLayer;

  jostle_joint_def hinge;
  check(jostle_joint_def_init(&hinge, sizeof hinge, JOSTLE_REVOLUTE));
  check(jostle_body_add(world, &bell, &hinge.b));
  jostle_shape_destroy(plank);
  hinge.anchor = (jostle_vec2){22, 8};
  hinge.has_spring = true;
  check(jostle_joint_add(world, &hinge, NULL));
}

static size_t count_rings(const jostle_world* world) {
  jostle_event events[kMostEvents];
  size_t count = 0;
  check(jostle_world_events_between(world, kBellLayer, 0, events, sizeof *events, kMostEvents, &count));
  size_t rings = 0;
  for (size_t i = 0; i < count; ++i) rings += events[i].phase == JOSTLE_BEGIN;
  return rings;
}

static size_t count_arrived(const jostle_navigator* navigator, const jostle_body* people) {
  jostle_navigation_status statuses[kPeople];
  check(jostle_navigator_statuses(navigator, people, kPeople, statuses));
  size_t arrived = 0;
  for (size_t i = 0; i < kPeople; ++i) arrived += statuses[i] == JOSTLE_ARRIVED;
  return arrived;
}

int main(void) {
  jostle_world* world = make_room();
  add_bell(world);

  jostle_vec2 places[kPeople];
  for (int i = 0; i < kPeople; ++i) {
    const div_t place = div(i, 10);
    places[i] = (jostle_vec2){2 + 1.5 * place.rem, 3 + 1.5 * place.quot};
  }
  jostle_body people[kPeople];
  check(jostle_bodies_add(world, NULL, places, kPeople, people));

  jostle_navigator* navigator = NULL;
  check(jostle_navigator_create(world, NULL, &navigator));
  check(jostle_navigator_send_to(navigator, people, kPeople, 33, 10, 3));

  int frames = 0;
  size_t rings = 0;
  for (; frames < kMostFrames && count_arrived(navigator, people) < kPeople; ++frames) {
    check(jostle_navigator_steer(navigator, kDt));
    check(jostle_world_step(world, kDt));
    rings += count_rings(world);
  }
  const size_t arrived = count_arrived(navigator, people);
  printf("%d arrived in %.1f s, and the bell rang %d times\n", (int)arrived, frames * kDt, (int)rings);

  jostle_navigator_destroy(navigator);
  jostle_world_destroy(world);
  return arrived == kPeople && rings > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
