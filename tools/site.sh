# The part of ./dev that builds the manual as a web site. tools/site/build.py says how.

# Fills "$build-site/html". The reference is read from the built Python and JavaScript packages.
build_site() {
  require library apps site
  require_python native site
  configure "$build" "${with_python[@]}"
  compile "$build" --target jostle_python
  build_web
  say "Building the site"
  PYTHONPATH="$build/python" "$venv/bin/python" "$root/tools/site/build.py" "$build-web" "$build-site" ||
    fail "the site could not be built"
}

# command_docs [PORT]
command_docs() {
  if (($# > 0)); then check_port docs "$@"; fi
  build_site
  if (($# == 0)); then
    say "Open $build-site/html/index.html. The playground needs a web server, which './dev docs 8000' starts"
    return
  fi
  say "Open http://127.0.0.1:$1, and press Ctrl-C to stop. Any web server can serve $build-site/html"
  exec "$venv/bin/python" -m http.server --bind 127.0.0.1 --directory "$build-site/html" "$1"
}
