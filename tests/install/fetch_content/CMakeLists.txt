cmake_minimum_required(VERSION 3.21)
project(scene C)

set(RASTRUM_WGPU OFF CACHE BOOL "")
include(FetchContent)
FetchContent_Declare(rastrum GIT_REPOSITORY ${RASTRUM_URL} GIT_TAG main)
FetchContent_MakeAvailable(rastrum)
add_executable(scene scene.c)
target_link_libraries(scene PRIVATE rastrum::rastrum)
