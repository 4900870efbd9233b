# What `./dev bench` needs besides environment.yml: GNU time, for peak memory.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - time
