# Two ways to spend less time on headers, which take longer to compile than most of the files that include them.

option(JOSTLE_UNITY_BUILD "Compile the files of each folder as one, which makes a first build quicker" OFF)
option(JOSTLE_PRECOMPILE "Precompile the standard headers and GoogleTest's" OFF)

set(jostle_standard_headers <algorithm> <array> <atomic> <cmath> <filesystem> <functional> <memory> <optional>
    <span> <string> <unordered_map> <variant> <vector>)

# Sets `variable` to the name of the batch of `source`, which is that of its folder. A file that defines a macro
# is a batch to itself, since the macro would reach the files after it, and a header that it configures may have
# been read before. That includes Highway's kernels, which define HWY_TARGET_INCLUDE.
function(jostle_batch_of variable source)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE batch)
  file(STRINGS ${source} macros REGEX "^#define " LIMIT_COUNT 1)
  if(macros STREQUAL "")
    cmake_path(GET batch PARENT_PATH batch)
  endif()
  string(MAKE_C_IDENTIFIER "${batch}" batch)
  set(${variable} ${batch} PARENT_SCOPE)
endfunction()

# Groups the sources of `target` into batches, and sets `variable` to the number of times that the compiler runs.
function(jostle_batch_sources target variable)
  get_target_property(sources ${target} SOURCES)
  set(units ${sources})
  list(LENGTH units count)
  if(JOSTLE_UNITY_BUILD AND count GREATER 1)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    set(units "")
    foreach(source IN LISTS sources)
      jostle_batch_of(batch ${source})
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
      list(APPEND units ${batch})
    endforeach()
    list(REMOVE_DUPLICATES units)
    list(LENGTH units count)
  endif()
  set(${variable} ${count} PARENT_SCOPE)
endfunction()

function(jostle_share_headers target)
  jostle_batch_sources(${target} count)
  # Precompiling the headers takes as long as reading them three times.
  if(JOSTLE_PRECOMPILE AND count GREATER 3)
    target_precompile_headers(${target} PRIVATE ${jostle_standard_headers})
  endif()
endfunction()
