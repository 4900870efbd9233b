find_package(benchmark REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/asio.hpp REQUIRED)
find_path(PEERS_INCLUDE_DIR ev.h REQUIRED)
find_library(EV_LIBRARY ev REQUIRED)
find_library(UV_LIBRARY uv REQUIRED)

add_executable(library-bench asio.cpp glassloop.cpp libev.cpp libuv.cpp)
target_include_directories(library-bench SYSTEM PRIVATE ${PEERS_INCLUDE_DIR} ${BOOST_INCLUDE_DIR})
target_link_libraries(library-bench
  PRIVATE glassloop::loop benchmark::benchmark_main ${EV_LIBRARY} ${UV_LIBRARY})
