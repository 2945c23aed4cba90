option(JOSTLE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(JOSTLE_ASSERTIONS $<CONFIG:Debug> CACHE STRING "Check the invariants as the library runs: ON or OFF")

include(${CMAKE_CURRENT_LIST_DIR}/Batches.cmake)

# Sets `variable` to the first flag from outside Jostle that matches `pattern`, if any does.
function(jostle_find_flag variable pattern)
  get_directory_property(compile_options COMPILE_OPTIONS)
  get_directory_property(link_options LINK_OPTIONS)
  set(flags "${CMAKE_CXX_FLAGS} ${CMAKE_EXE_LINKER_FLAGS} ${compile_options} ${link_options}")
  foreach(type IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER ${type} type)
    string(APPEND flags " ${CMAKE_CXX_FLAGS_${type}}")
  endforeach()
  string(REGEX MATCH "${pattern}" flag "${flags}")
  set(${variable} ${flag} PARENT_SCOPE)
endfunction()

jostle_find_flag(jostle_processor_flag "-m(arch|cpu|fma|avx)")
jostle_find_flag(jostle_fast_math "-Ofast|fp:fast|-f(fast|associative|reciprocal|finite|unsafe)-math[a-z-]*")
if(jostle_fast_math)
  message(WARNING "Jostle compiles its own code without ${jostle_fast_math}, but cannot promise the same bits in a "
                  "program that has it. Linking with fast math makes the whole process flush tiny numbers to zero, "
                  "and an inline function that is not inlined may be taken from your code instead of Jostle's.")
endif()

# Undoes the settings of a parent project that would break `target` or change its results.
function(jostle_shield_target target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  if(MSVC)
    return()
  endif()
  if(jostle_fast_math OR NOT jostle_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -fno-fast-math)
  endif()
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86|amd64|AMD64|i.86")
    # The kernels keep vectors in structs, which those of no fixed size cannot be. NEON remains.
    target_compile_definitions(${target} PRIVATE
                               "HWY_DISABLED_TARGETS=(HWY_SVE+HWY_SVE2+HWY_SVE_256+HWY_SVE2_128+HWY_RVV)")
  elseif(jostle_processor_flag)
    # Highway 1.0.3 does not compile when -march makes this its baseline. Plain AVX-512 remains.
    target_compile_definitions(${target} PRIVATE HWY_DISABLED_TARGETS=HWY_AVX3_DL)
  endif()
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "x86")
    # Every such processor has NEON. To choose at run time, Highway would have the kernels require AES as well,
    # which a Raspberry Pi 4 lacks, and GCC could not compile the implicit constructors of their structs. The
    # second macro is what turns that off in Highway 1.0.
    target_compile_definitions(${target} PRIVATE HWY_COMPILE_ONLY_STATIC TOOLCHAIN_MISS_SYS_AUXV_H)
    # GCC would note each argument that it passed differently before version 10.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
  endif()
  if(jostle_processor_flag)
    # GCC 12 vectorises a loop of rotations into fused instructions, in spite of -ffp-contract=off.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-loop-vectorize>)
  endif()
  if(NOT jostle_IS_TOP_LEVEL)
    # Link-time optimisation would inline this code into the parent's, and so under the parent's flags.
    target_compile_options(${target} PRIVATE -fno-lto -fexceptions $<$<NOT:$<BOOL:${JOSTLE_WARNINGS_AS_ERRORS}>>:-w>)
  endif()
endfunction()

function(jostle_configure_for_windows target)
  target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  # Programs get the 8 MB of stack that they have on Linux, and not 1 or 2.
  set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
  if(MSVC)
    # The sources are in UTF-8, and a file of kernels has more sections than a plain object file can hold.
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /EHsc
                           $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)
    target_link_options(${target} PRIVATE $<${is_program}:LINKER:/STACK:8388608>)
  elseif(MINGW)
    # GCC spills AVX vectors with aligned moves, though it cannot align Windows' stack beyond 16 bytes (its bug
    # 54412). The assembler makes them unaligned moves, which are as fast.
    target_compile_options(${target} PRIVATE
                           "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-muse-unaligned-vector-move,-mbig-obj>")
    target_link_options(${target} PRIVATE $<${is_program}:LINKER:--stack,8388608>)
  endif()
endfunction()

# The settings that every target of this project shares.
function(jostle_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  jostle_shield_target(${target})
  jostle_share_headers(${target})
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${JOSTLE_ASSERTIONS}>:JOSTLE_ASSERTIONS>)
  if(WIN32)
    jostle_configure_for_windows(${target})
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise)
    # Microsoft's compiler fuses no multiply and add in that mode, from version 2022 on. clang-cl does.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
      target_compile_options(${target} PRIVATE /clang:-ffp-contract=off -Wno-unknown-warning-option
                             -Wno-overriding-option -Wno-overriding-t-option -Wno-missing-field-initializers)
    endif()
  else()
    # A fused multiply-add rounds differently, so results would depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-semantic-interposition
                           -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                           $<$<BOOL:${JOSTLE_WARNINGS_AS_ERRORS}>:-Werror>)
    # GCC pairs the halves of a Vec2 argument through the stack, and then waits for the stores.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  endif()
endfunction()

# Adds a library that users link as jostle::`name`.
function(jostle_add_library target name)
  add_library(${target} ${ARGN})
  add_library(jostle::${name} ALIAS ${target})
  jostle_configure_target(${target})
  # Before 1.0, each minor release may change the binary interface.
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} VERSION ${jostle_version}
                        SOVERSION ${jostle_interface_version})
  if(BUILD_SHARED_LIBS)
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET default WINDOWS_EXPORT_ALL_SYMBOLS ON)
  endif()
endfunction()

# Sets `variable` to the source files of the named folders.
function(jostle_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Links one of this project's programs to the C interface. Windows looks for a DLL beside the program.
function(jostle_link_c_interface target)
  target_link_libraries(${target} PRIVATE jostle::c)
  if(WIN32)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND} -E copy_if_different
                       $<TARGET_FILE:jostle_c> $<TARGET_FILE_DIR:${target}>)
  endif()
endfunction()
