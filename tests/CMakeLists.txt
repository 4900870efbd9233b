find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_executable(unit-tests
  loop/browser_loop_test.cpp
  loop/duration_table_test.cpp
  loop/indexed_heap_test.cpp
  loop/node_loop_test.cpp
  loop/random_programs_test.cpp
  support/main.cpp)
target_include_directories(unit-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(unit-tests PRIVATE glassloop::loop GTest::gmock rapidcheck)
set_target_properties(unit-tests PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
target_compile_options(unit-tests PRIVATE -O0)

if(GLASSLOOP_RUNTIME)
  target_sources(unit-tests PRIVATE
    cli/parsing_test.cpp
    explore/choices_test.cpp
    explore/planner_test.cpp
    runtime/pool_choices_test.cpp
    runtime/runtime_test.cpp
    world/disk_test.cpp
    world/thread_pool_test.cpp
    world/network_test.cpp
    world/world_test.cpp)
  target_link_libraries(unit-tests PRIVATE glassloop_cli)
endif()
