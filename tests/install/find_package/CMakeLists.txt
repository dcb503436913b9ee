cmake_minimum_required(VERSION 3.21)
project(scene CXX)

find_package(rastrum 0.1 REQUIRED)
add_executable(scene scene.cpp)
target_link_libraries(scene PRIVATE rastrum::rastrum)
target_compile_features(scene PRIVATE cxx_std_17)
