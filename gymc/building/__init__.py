"""The kinds of source that `build` takes. Each is a module with `claims` and `make`."""
