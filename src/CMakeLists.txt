find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(OpenSSL 3.4 REQUIRED COMPONENTS Crypto)
find_package(ZLIB REQUIRED)
find_library(BROTLI_ENCODER brotlienc REQUIRED)
find_library(BROTLI_DECODER brotlidec REQUIRED)
find_program(NODE_PROGRAM node REQUIRED)

# V8 comes from Node's shared library. Nothing else in it is used, which `./dev lint` checks.
find_path(V8_INCLUDE_DIR v8.h PATH_SUFFIXES node REQUIRED)
find_library(V8_LIBRARY NAMES libnode.so.147 REQUIRED)
add_library(v8 SHARED IMPORTED GLOBAL)
set_target_properties(v8 PROPERTIES
  IMPORTED_LOCATION ${V8_LIBRARY}
  INTERFACE_INCLUDE_DIRECTORIES ${V8_INCLUDE_DIR})

add_library(glassloop_world STATIC
  world/disk.cpp
  world/file_operation.cpp
  world/file_procedures.cpp
  world/files.cpp
  world/real/real_disk.cpp
  world/real/real_feed.cpp
  world/real/thread_pool.cpp
  world/simulated/disk/contents.cpp
  world/simulated/disk/descriptors.cpp
  world/simulated/disk/feeds.cpp
  world/simulated/disk/file_tree.cpp
  world/simulated/disk/names.cpp
  world/simulated/disk/simulated_disk.cpp
  world/simulated/pool_choices.cpp
  world/simulated/simulated_pool.cpp
  world/real/real_world.cpp
  world/script_world.cpp
  world/simulated/simulated_world.cpp
  world/simulated/stage.cpp
  world/simulated/work_meter.cpp)
target_include_directories(glassloop_world PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(glassloop_world PUBLIC glassloop::loop Threads::Threads)

find_path(BOOST_INCLUDE_DIR boost/asio.hpp REQUIRED)
target_include_directories(glassloop_world SYSTEM PUBLIC ${BOOST_INCLUDE_DIR})
target_sources(glassloop_world PRIVATE
  world/real/reactor.cpp
  world/real/real_network.cpp
  world/lookup.cpp
  world/simulated/loopback.cpp
  world/simulated/network_choices.cpp
  world/simulated/recorded_input.cpp
  world/simulated/simulated_network.cpp)

# The engine and the hosts' natives: all that making a snapshot needs.
add_library(glassloop_engine STATIC
  agents/agent.cpp
  agents/channels.cpp
  agents/futex.cpp
  engine/clone.cpp
  engine/display_width.cpp
  engine/guard.cpp
  engine/heap_pages.cpp
  engine/inspection_natives.cpp
  engine/modules.cpp
  engine/native.cpp
  engine/platform.cpp
  engine/realm.cpp
  engine/realm_natives.cpp
  engine/script_natives.cpp
  engine/sources.cpp
  hosts/browser/browser_natives.cpp
  hosts/natives.cpp
  hosts/node/machine_natives.cpp
  hosts/node/fs/file_natives.cpp
  hosts/node/fs/file_watchers.cpp
  hosts/node/node_natives.cpp
  hosts/node/vm_natives.cpp
  hosts/node/zlib/brotli.cpp
  hosts/node/zlib/deflate.cpp
  hosts/node/zlib/zlib_natives.cpp
  hosts/web/agent_natives.cpp
  hosts/web/crypto/crypto_natives.cpp
  hosts/web/text_natives.cpp
  hosts/web/world_natives.cpp)
target_link_libraries(glassloop_engine PUBLIC glassloop_world v8 ICU::uc PRIVATE OpenSSL::Crypto ZLIB::ZLIB ${BROTLI_ENCODER} ${BROTLI_DECODER})
# V8 is built without type information, so the files that subclass its classes must be too.
set_source_files_properties(engine/clone.cpp engine/guard.cpp engine/heap_pages.cpp
  engine/platform.cpp
  PROPERTIES COMPILE_OPTIONS -fno-rtti)

add_subdirectory(hosts/node/net)
add_subdirectory(hosts/web/fetch)

add_executable(make-snapshot hosts/make_snapshot.cpp)
target_link_libraries(make-snapshot PRIVATE glassloop_engine)

set(hosts ${PROJECT_BINARY_DIR}/hosts)
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS hosts/*.ts)
add_custom_command(
  OUTPUT ${hosts}/node.js ${hosts}/browser.js ${hosts}/worker.js ${hosts}/library.txt
  COMMAND ${NODE_PROGRAM} --no-deprecation tools/bundle-hosts.mts ${hosts} ${PROJECT_VERSION}
  DEPENDS ${host_sources} ../tools/bundle-hosts.mts ../tools/library.mts ../package-lock.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Bundling the hosts' JavaScript"
  VERBATIM)
foreach(host node browser worker)
  add_custom_command(
    OUTPUT ${hosts}/${host}.snapshot
    COMMAND make-snapshot ${hosts}/${host}.js ${hosts}/library.txt ${hosts}/${host}.snapshot
    DEPENDS make-snapshot ${hosts}/${host}.js ${hosts}/library.txt
    COMMENT "Making the ${host} snapshot"
    VERBATIM)
endforeach()

add_library(glassloop_runtime STATIC hosts/runtime.cpp hosts/snapshots.cpp)
target_link_libraries(glassloop_runtime PUBLIC glassloop_engine)
set_source_files_properties(hosts/snapshots.cpp PROPERTIES
  OBJECT_DEPENDS "${hosts}/node.snapshot;${hosts}/browser.snapshot;${hosts}/worker.snapshot;${hosts}/library.txt"
  COMPILE_OPTIONS -fno-lto)

add_library(glassloop_explore STATIC
  explore/exploration.cpp
  explore/outcome.cpp
  explore/pilot.cpp
  explore/planner.cpp
  explore/review.cpp
  explore/runners.cpp
  explore/schedule.cpp
  explore/search.cpp
  explore/trial.cpp
  explore/witness.cpp)
target_link_libraries(glassloop_explore PUBLIC glassloop_runtime)

add_library(glassloop_trace STATIC
  trace/event_log.cpp
  trace/findings.cpp
  trace/json_report.cpp
  trace/lanes.cpp
  trace/machine.cpp
  trace/microtasks.cpp
  trace/narrator.cpp
  trace/outline.cpp
  trace/perfetto_report.cpp
  trace/playhead.cpp
  trace/recorder.cpp
  trace/recording.cpp
  trace/reel.cpp
  trace/script_watcher.cpp
  trace/stacks.cpp
  trace/statements.cpp
  trace/steps.cpp
  trace/story.cpp
  trace/text_report.cpp
  trace/trace_file.cpp
  trace/words.cpp)
target_link_libraries(glassloop_trace PUBLIC glassloop_runtime PRIVATE nlohmann_json::nlohmann_json)

add_library(glassloop_cli STATIC
  cli/choices.cpp
  cli/explain_command.cpp
  cli/explore_command.cpp
  cli/explore_json.cpp
  cli/explore_text.cpp
  cli/interruption.cpp
  cli/live_trace.cpp
  cli/quantities.cpp
  cli/run_command.cpp
  cli/script_options.cpp
  cli/terminal.cpp
  cli/tracing.cpp)
target_link_libraries(glassloop_cli PUBLIC glassloop_trace glassloop_explore
  PRIVATE nlohmann_json::nlohmann_json)

include(cli/view/view.cmake)

add_executable(glassloop cli/main.cpp)
target_link_libraries(glassloop PRIVATE glassloop_cli CLI11::CLI11)
target_compile_definitions(glassloop PRIVATE GLASSLOOP_VERSION="${PROJECT_VERSION}")
