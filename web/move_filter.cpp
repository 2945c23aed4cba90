// JavaScript cannot make a pointer to a function, so this gives it one to a function that it has supplied.

#ifdef __wasm__

#include <jostle/jostle.h>

extern "C" {

[[clang::import_module("jostle"), clang::import_name("move_filter")]] jostle_move_response move_filter(
    const jostle_move_hit* hit, void* context);

[[clang::export_name("jostle_web_move_filter")]] jostle_move_filter jostle_web_move_filter() {
  return move_filter;
}
}

#endif
