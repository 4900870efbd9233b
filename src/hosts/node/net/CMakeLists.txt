target_sources(glassloop_engine PRIVATE
  http_faults.cpp
  http_natives.cpp
  http_parser.cpp
  http_spelling.cpp
  net_natives.cpp
  streams.cpp)
