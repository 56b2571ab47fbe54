"""Score, judge and render again. Each part needs the version of the component that wrote it."""
