# The part of ./dev that makes the manylinux wheel, and tries it.
