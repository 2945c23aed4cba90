# The part of ./dev that builds, checks and serves the JavaScript package and the playground.
