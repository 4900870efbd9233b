find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)

set(viewer ${PROJECT_BINARY_DIR}/viewer)
set(viewer_files ${viewer}/page.html ${viewer}/planner.js ${viewer}/lessons.json)
file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/viewer/* ${PROJECT_SOURCE_DIR}/examples/*)
add_custom_command(
  OUTPUT ${viewer_files}
  COMMAND ${NODE_PROGRAM} tools/bundle-viewer.mts ${viewer}
  DEPENDS ${viewer_sources} ../tools/bundle-viewer.mts ../package-lock.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Bundling the viewer"
  VERBATIM)

target_sources(glassloop_cli PRIVATE
  cli/view/child.cpp
  cli/view/embedded.cpp
  cli/view/errands.cpp
  cli/view/export.cpp
  cli/view/server.cpp
  cli/view/subject.cpp
  cli/view/view_command.cpp)
target_include_directories(glassloop_cli SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})
target_link_libraries(glassloop_cli PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto ZLIB::ZLIB)
set_source_files_properties(cli/view/embedded.cpp PROPERTIES
  OBJECT_DEPENDS "${viewer_files}"
  COMPILE_OPTIONS -fno-lto)
