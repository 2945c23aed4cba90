# Each example checks itself, and takes the name of an index as its argument.
function(jostle_add_example name)
  add_executable(${name} ${ARGN})
  jostle_configure_target(${name})
  target_link_libraries(${name} PRIVATE jostle::jostle)
  foreach(index grid quadtree)
    add_test(NAME Examples.${name}/${index} COMMAND ${name} ${index})
    set_tests_properties(Examples.${name}/${index} PROPERTIES LABELS examples)
  endforeach()
endfunction()

jostle_add_example(first first.cpp)
jostle_add_example(survivors survivors/main.cpp survivors/game.cpp survivors/checks.cpp)
