# What scripts/run and scripts/test install into build/conda on a Linux that is not Debian 12 or later.
# The graphics driver is the system's own.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tools
  - gxx=14
  - binutils
  - cmake>=3.22
  - ninja
  - ccache
  - pkg-config
  # Libraries
  - asio=1
  - cli11=2
  - epoxy
  - fmt=12
  - glfw>=3.4,<4
  - glm=1
  - imgui=1.92
  - libegl-devel
  - libgl-devel
  - libhwy=1
  - libpng
  - libsqlite
  - libtiff>=4.5
  - libvulkan-headers
  - meshoptimizer
  - minizip
  - nlohmann_json
  - openal-soft
  - openssl>=3
  - spdlog>=1.15,<2  # older builds have their own copy of fmt
  - tomlplusplus=3
  - utfcpp=4
  - xorg-xorgproto
  - zlib
  - zstd
  # Fonts
  - font-inter
  - font-ttf-source-code-pro
  # Tests
  - benchmark
  - gmock
  - gtest
  - xdotool
  - xorg-xvfb-server
