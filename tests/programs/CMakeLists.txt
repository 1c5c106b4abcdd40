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
