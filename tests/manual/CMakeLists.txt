# Compiles and runs the C++ samples of the README and the manual.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT samples.cpp DEPENDS ${pages} extract.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=samples.cpp "-DPAGES=${pages}" -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake)
add_executable(manual_samples samples.cpp)
target_link_libraries(manual_samples PRIVATE jostle::formats jostle::outbreak)
# The manual's style must not warn in a user's build.
target_compile_options(manual_samples PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Werror=missing-field-initializers>)
configure_file(${PROJECT_SOURCE_DIR}/examples/platformer.tmx level.tmx COPYONLY)
add_test(NAME Manual.SamplesRun COMMAND manual_samples)
set_tests_properties(Manual.SamplesRun PROPERTIES LABELS examples)
