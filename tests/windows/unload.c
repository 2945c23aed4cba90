// Loads the DLL, steps a world on several threads and frees it, many times over, as an editor that reloads
// its plug-ins does. The threads that outlive a world must not lose their code.

#include <jostle/jostle.h>

#include <stdio.h>
#include <windows.h>

#define CALL(name, ...) ((__typeof__(&name))(void (*)(void))GetProcAddress(library, #name))(__VA_ARGS__)

static bool play(HMODULE library) {
  jostle_world_config config;
  jostle_body_def def;
  jostle_world* world;
  jostle_body body;
  if (CALL(jostle_world_config_init, &config, sizeof config) != JOSTLE_OK) return false;
  config.threads = 0;
  if (CALL(jostle_world_create, &config, &world) != JOSTLE_OK) return false;
  bool is_well = CALL(jostle_body_def_init, &def, sizeof def) == JOSTLE_OK;
  for (int i = 0; is_well && i < 20000; ++i) {
    def.position = (jostle_vec2){0.9 * (i % 200), 0.9 * (i / 200)};
    is_well = CALL(jostle_body_add, world, &def, &body) == JOSTLE_OK;
  }
  for (int i = 0; is_well && i < 3; ++i) is_well = CALL(jostle_world_step, world, 1.0 / 60) == JOSTLE_OK;
  CALL(jostle_world_destroy, world);
  return is_well;
}

int main(void) {
  for (int round = 0; round < 20; ++round) {
    const HMODULE library = LoadLibraryA("jostle_c.dll");
    if (library == NULL || !play(library) || !FreeLibrary(library)) return 1;
  }
  puts("The DLL was let go 20 times");
  return 0;
}
