# One function, compiled for a processor with fused multiply-add: without Mote's options, and with them.
cmake_minimum_required(VERSION 3.22)
project(contraction CXX)
add_compile_options(/O2 /arch:AVX2)
add_library(without OBJECT multiply_add.cpp)
include(../../../cmake/CompileOptions.cmake)
add_library(with OBJECT multiply_add.cpp)
