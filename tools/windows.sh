# The part of ./dev that builds for Windows with MinGW, and runs the result under Wine.
