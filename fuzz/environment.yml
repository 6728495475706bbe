# What ./dev fuzz installs on top of ../environment.yml, whose libraries it links.
name: tenon-fuzz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1.0
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  - llvm-tools=22.1.0
