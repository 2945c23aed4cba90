# toml++ is used as headers alone, so that nothing built on this library needs it.
find_path(TOMLPLUSPLUS_HEADERS toml++/toml.h)
jostle_require_for_apps(TOMLPLUSPLUS_HEADERS toml++ libtomlplusplus-dev)

# The shipped scenarios become part of the library, so that they work wherever it runs.
set(scenarios "")
foreach(name city siege field)
  set(file ${PROJECT_SOURCE_DIR}/scenarios/${name}.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(APPEND scenarios "    BuiltInScenario{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
configure_file(built_in_scenarios.hpp.in built_in_scenarios.hpp @ONLY)

jostle_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
jostle_add_library(jostle_outbreak outbreak ${sources})
target_include_directories(jostle_outbreak PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(jostle_outbreak SYSTEM PRIVATE ${TOMLPLUSPLUS_HEADERS})
target_link_libraries(jostle_outbreak PUBLIC jostle::jostle jostle::formats)
