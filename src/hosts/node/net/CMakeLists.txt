target_sources(glassloop_engine PRIVATE
  http_faults.cpp
  http_natives.cpp
  http_parser.cpp
  net_natives.cpp
  streams.cpp)
