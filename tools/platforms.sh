# The part of ./dev that runs the tests on other platforms, and compares their bits.
