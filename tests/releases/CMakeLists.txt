# Checks the frozen releases against this one. README.md says what each folder holds. pytest runs test_python.py.

function(jostle_add_release_test name)
  add_test(NAME Release.${name} COMMAND ${ARGN} WORKING_DIRECTORY ${release}/programs)
  set_tests_properties(Release.${name} PROPERTIES LABELS releases)
endfunction()

# A frozen program cannot be mended when a newer compiler warns about it, and is quicker to run than to optimise.
function(jostle_add_frozen_program name library)
  set(target frozen_${version}_${name})
  add_executable(${target} ${release}/programs/${name}.cpp)
  target_link_libraries(${target} PRIVATE ${library})
  target_compile_options(${target} PRIVATE -w $<$<NOT:$<BOOL:${MSVC}>>:-O0 -ffp-contract=off>)
  jostle_add_release_test(${version}.${name} ${target} ${release}/stored)
endfunction()

# Fails the configuration if a listed target or option is gone. The program's build has all the targets.
function(jostle_check_cmake_names list)
  file(STRINGS ${list} targets REGEX "^target ")
  list(TRANSFORM targets REPLACE "^target " "")
  foreach(target IN LISTS targets)
    # An installed package knows a target by its export name. Asking about a missing target is an error too.
    get_target_property(export_name ${target} EXPORT_NAME)
    if(NOT target STREQUAL "jostle::${export_name}")
      message(SEND_ERROR "${target} of release ${version} is now installed as ${export_name}")
    endif()
  endforeach()
  file(STRINGS ${list} options REGEX "^option ")
  list(TRANSFORM options REPLACE "^option " "")
  foreach(option IN LISTS options)
    # A -D that no option() has taken up leaves the entry without a type.
    get_property(type CACHE ${option} PROPERTY TYPE)
    if(NOT type STREQUAL "BOOL")
      message(SEND_ERROR "The option ${option} of release ${version} is gone")
    endif()
  endforeach()
endfunction()

foreach(version IN ITEMS 0.1)
  set(release ${CMAKE_CURRENT_SOURCE_DIR}/${version})
  jostle_add_release_test(${version}.unedited bash ${CMAKE_CURRENT_SOURCE_DIR}/check_frozen.sh ${release})
  jostle_add_frozen_program(game jostle::jostle)
  if(TARGET jostle::outbreak)
    jostle_add_frozen_program(study jostle::outbreak)
  endif()
  if(JOSTLE_BUILD_APPS)
    jostle_check_cmake_names(${release}/names/cmake.txt)
    jostle_add_release_test(${version}.session bash session.sh $<TARGET_FILE:jostle_cli>)
    jostle_add_release_test(${version}.program_names bash ${CMAKE_CURRENT_SOURCE_DIR}/program_names.sh
                            $<TARGET_FILE:jostle_cli> ${release}/names/program.txt)
  endif()
endforeach()
