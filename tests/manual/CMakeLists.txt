# Compiles and runs the C++ samples of the README and the manual.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
list(REMOVE_ITEM pages ${PROJECT_SOURCE_DIR}/docs/box2d.md)  # It is tested as a recipe, below.
add_custom_command(OUTPUT samples.cpp DEPENDS ${pages} extract.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=samples.cpp "-DPAGES=${pages}" -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake)
add_executable(manual_samples samples.cpp)
target_link_libraries(manual_samples PRIVATE jostle::formats jostle::outbreak)
# The manual's style must not warn in a user's build.
target_compile_options(manual_samples PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Werror=missing-field-initializers>)
configure_file(${PROJECT_SOURCE_DIR}/examples/platformer.tmx level.tmx COPYONLY)
add_test(NAME Manual.SamplesRun COMMAND manual_samples)
set_tests_properties(Manual.SamplesRun PROPERTIES LABELS examples)

# Builds the program of a recipe just as the page has it, and compares what it prints with the page.
function(jostle_add_recipe page)
  cmake_path(GET page STEM name)
  cmake_path(GET page PARENT_PATH folder)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/recipe.cmake)
  add_custom_command(OUTPUT ${name}.cpp DEPENDS ${page} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPAGE=${page} -DOUTPUT=${name}.cpp -P ${script})
  add_executable(recipe_${name} ${name}.cpp)
  jostle_configure_target(recipe_${name})
  target_compile_options(recipe_${name} PRIVATE ${JOSTLE_TEST_FLAGS})
  target_link_libraries(recipe_${name} PRIVATE jostle::jostle jostle::formats)
  set(program ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:recipe_${name}>)
  add_test(NAME Recipes.${name} WORKING_DIRECTORY ${folder}
    COMMAND ${CMAKE_COMMAND} -DPAGE=${page} "-DPROGRAM=${program}" -P ${script})
  set_tests_properties(Recipes.${name} PROPERTIES LABELS examples)
endfunction()

file(GLOB recipes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/recipes/*.md)
list(FILTER recipes EXCLUDE REGEX "/evacuation\\.md$")  # It is in Python, so python/tests/test_recipes.py runs it.
foreach(page IN LISTS recipes ITEMS ${PROJECT_SOURCE_DIR}/docs/box2d.md)
  jostle_add_recipe(${page})
endforeach()
