# What a build needs. `./glassloop` and `./dev` install it into .env/build.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=26.10
  - gxx=15
  - cmake
  - ninja
  - ccache
  - icu
  - cli11
  - cpp-httplib
  - libboost-headers
  - libcurl
  - openssl
  - zlib
  - brotli
  - nlohmann_json
  - gtest
  - rapidcheck
