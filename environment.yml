# Everything that ./dev installs. Versions are pinned: pixels and physics repeat per version.
name: tenon
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Building
  - c-compiler=2.0.0
  - cxx-compiler=2.0.0
  - gcc=15.3.0
  - cmake=4.4.4
  - ninja=1.13.2
  - glslang=16.6.0
  - font-ttf-dejavu=2.37
  # The engine
  - assimp=6.0.5
  - expat=2.8.5
  - freetype=2.14.3
  - harfbuzz=14.6.0
  - imgui=1.92.8
  - jolt-physics=5.5.0
  - libjpeg-turbo=3.2.0
  - libpng=1.6.59
  - libsndfile=1.2.2
  - libvulkan-loader=1.4.357.0
  - lua=5.5.0
  - mesa-lavapipe=26.2.3
  - meshoptimizer=1.0.1
  - openal-soft=1.25.2
  - sdl3=3.4.18
  - xxhash=0.8.3
  - zlib=1.3.2
  - zstd=1.5.7
  # Tests, benchmarks and lint
  - clang-22=22.1.0
  - clang-tools=22.1.0
  - cmocka=2.0.1
  - entt=3.16.0
  - libxml2=2.15.4
  - pkg-config=0.29.2
  - vulkan-validation-layers=1.4.341.0
