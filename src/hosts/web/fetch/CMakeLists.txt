# Only libcurl's header is needed here: the library is loaded by the first request that uses it.
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED)
target_include_directories(glassloop_engine SYSTEM PRIVATE ${CURL_INCLUDE_DIR})
target_link_libraries(glassloop_engine PRIVATE ${CMAKE_DL_LIBS})
target_sources(glassloop_engine PRIVATE fetch_natives.cpp http_client.cpp)
