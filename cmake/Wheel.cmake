# Installs the extension module into a wheel, with the shared libraries that it needs in jostle/lib, and the
# licences of those and of what is compiled in, in jostle/licenses.

install(TARGETS jostle_python LIBRARY DESTINATION jostle)

get_filename_component(nanobind_folder ${nanobind_DIR} DIRECTORY)
install(CODE "
  include([[${CMAKE_CURRENT_LIST_DIR}/Licenses.cmake]])
  set(licenses \"\${CMAKE_INSTALL_PREFIX}/jostle/licenses\")
  jostle_install_nanobind_licenses([[${nanobind_folder}]] \${licenses})
  jostle_install_license(nlohmann-json [[${nlohmann_json_DIR}]] \${licenses})
  jostle_install_license(tomlplusplus [[${TOMLPLUSPLUS_HEADERS}/toml++/toml.h]] \${licenses})
")

# Elsewhere, a tool such as delocate or delvewheel must add them.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

set_target_properties(jostle_python PROPERTIES INSTALL_RPATH $ORIGIN/lib)
# An RPATH, unlike a RUNPATH, also finds the libraries that those need.
target_link_options(jostle_python PRIVATE LINKER:--disable-new-dtags)

# Every system has the C and C++ runtimes. A wheel cannot hold links, so each file takes its link's name.
install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES MODULES $<TARGET_FILE:jostle_python> RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.")
  foreach(library IN LISTS libraries)
    get_filename_component(name ${library} NAME)
    get_filename_component(file ${library} REALPATH)
    file(INSTALL ${file} DESTINATION ${CMAKE_INSTALL_PREFIX}/jostle/lib RENAME ${name})
    jostle_install_license(${name} ${library} ${licenses})
  endforeach()
]])
