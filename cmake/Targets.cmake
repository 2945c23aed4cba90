option(JOSTLE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

# The settings that every target of this project shares.
function(jostle_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise)
  else()
    # A fused multiply-add rounds differently, so results would depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-semantic-interposition
                           -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                           $<$<BOOL:${JOSTLE_WARNINGS_AS_ERRORS}>:-Werror>)
    # GCC pairs the halves of a Vec2 argument through the stack, and then waits for the stores.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  endif()
endfunction()

# Sets `variable` to the source files of the named folders.
function(jostle_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()
