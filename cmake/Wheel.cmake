# Installs the extension module into a wheel, with the shared libraries that it needs in jostle/lib.

install(TARGETS jostle_python LIBRARY DESTINATION jostle)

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
  endforeach()
]])
