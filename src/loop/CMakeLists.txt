add_library(glassloop_loop STATIC
  browser_idle.cpp
  browser_lateness.cpp
  browser_loop.cpp
  browser_rendering.cpp
  callback_engine.cpp
  huge_pages.cpp
  loop.cpp
  names.cpp
  node_loop.cpp
  node_ports.cpp
  node_timers.cpp
  task_queues.cpp
  timer_lists.cpp)
add_library(glassloop::loop ALIAS glassloop_loop)
target_include_directories(glassloop_loop PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_features(glassloop_loop PUBLIC cxx_std_23)
