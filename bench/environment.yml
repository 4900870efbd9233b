# What `./dev bench` needs besides environment.yml: GNU time, for peak memory, and Google Benchmark
# and the C++ loop's peers.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - time
  - benchmark
  - libev
  - libuv
