# The compiler for the page, which brings Node.js. scripts/web installs it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
