# Finds the libraries that Jostle needs, and says what to install when one is missing.

# Stops with advice, unless the variable named `found` is true.
function(jostle_require found title debian_package advice)
  if(NOT ${found})
    message(FATAL_ERROR "Jostle needs ${title}, which was not found. On Debian and Ubuntu, run\n"
                        "  apt-get install ${debian_package}\n"
                        "Elsewhere, install it and add its prefix to CMAKE_PREFIX_PATH. ${advice}")
  endif()
endfunction()

# The same, for what only the program and its libraries need.
function(jostle_require_for_apps found title debian_package)
  jostle_require(${found} "${title}" ${debian_package}
                 "The core library does without it, and -DJOSTLE_BUILD_APPS=OFF builds that alone.")
endfunction()
