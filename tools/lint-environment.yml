# What `./dev lint` needs besides environment.yml. clang-tidy takes its headers from clang-22.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22
  - clang-22
