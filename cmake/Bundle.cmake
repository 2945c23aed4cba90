# Copies shared libraries into a wheel or an archive. It runs at install time.
include(${CMAKE_CURRENT_LIST_DIR}/Licenses.cmake)

# Copies what `binary` needs to `folder`, and the licences to `licenses`. `kind` is EXECUTABLES or MODULES.
function(jostle_bundle_libraries kind binary folder licenses)
  # Every system has the C and C++ runtimes.
  file(GET_RUNTIME_DEPENDENCIES ${kind} ${binary} RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.")
  list(FILTER libraries EXCLUDE REGEX "/libjostle[^/]*$")
  foreach(library IN LISTS libraries)
    # A wheel cannot hold links, so each file takes its link's name.
    get_filename_component(name ${library} NAME)
    get_filename_component(file ${library} REALPATH)
    file(INSTALL ${file} DESTINATION ${folder} RENAME ${name})
    jostle_install_license(${name} ${library} ${licenses})
  endforeach()
endfunction()
