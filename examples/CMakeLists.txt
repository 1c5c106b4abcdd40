# Builds the example against an installed Brisance, or with -DBRISANCE_GIT=URL against a fetched one.
cmake_minimum_required(VERSION 3.24)
project(game_loop C)

if(BRISANCE_GIT)
    include(FetchContent)
    FetchContent_Declare(brisance GIT_REPOSITORY ${BRISANCE_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(brisance)
else()
    find_package(brisance 1.1 REQUIRED)
endif()

add_executable(game_loop game_loop.c)
target_link_libraries(game_loop PRIVATE brisance::brisance) # or brisance::static

add_subdirectory(dig)
include(own_device.cmake)
