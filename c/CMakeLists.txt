# The C interface. It is a shared library that holds the whole engine, and exports the functions of jostle.h alone.
set(kind SHARED)
if(EMSCRIPTEN)
  # A WebAssembly module is linked as a whole.
  set(kind STATIC)
endif()

jostle_sources(sources .)
add_library(jostle_c ${kind} ${sources})
add_library(jostle::c ALIAS jostle_c)
jostle_configure_target(jostle_c)
target_include_directories(jostle_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(jostle_c PRIVATE jostle::jostle)
target_compile_definitions(jostle_c PRIVATE JOSTLE_BUILDING_C)
# Its structs can grow, so its binary interface holds from release to release. Its users need no C++.
set_target_properties(jostle_c PROPERTIES EXPORT_NAME c VERSION 1.${jostle_interface_version} SOVERSION 1
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON INTERFACE_COMPILE_FEATURES "")

if(WIN32)
  # Other languages look for jostle_c.dll, whichever compiler made it.
  set_target_properties(jostle_c PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(jostle_c PRIVATE "LINKER:-exported_symbol,_jostle_*")
elseif(NOT EMSCRIPTEN)
  target_link_options(jostle_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  # Worker threads outlive the worlds that started them, and would crash if dlclose took their code away.
  target_link_options(jostle_c PRIVATE LINKER:-z,nodelete)
endif()
