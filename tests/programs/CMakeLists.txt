# What tests run as other processes.

add_executable(play play.c)
target_link_libraries(play PRIVATE brisance_options brisance_shared)

add_library(scarce MODULE scarce.c)
target_link_libraries(scarce PRIVATE brisance_options ${CMAKE_DL_LIBS})

# scarce tells a library's allocations by their caller's file, so those must be shared libraries.
add_executable(brisance_unbundled $<TARGET_OBJECTS:brisance_cli>)
target_link_libraries(brisance_unbundled PRIVATE brisance_suite ${CMAKE_DL_LIBS})

if(BRISANCE_VULKAN)
    include(${PROJECT_SOURCE_DIR}/examples/own_device.cmake)
    target_link_libraries(own_device PRIVATE brisance_options)
    add_dependencies(brisance_tests own_device)
endif()

# The example game, with our warnings.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/dig dig)
target_link_libraries(dig PRIVATE brisance_options)

# Times checkpoints and checksums, for the manual.
add_executable(time_rollback time_rollback.c)
target_link_libraries(time_rollback PRIVATE brisance_api brisance_engine)
add_dependencies(brisance_tests dig time_rollback)
