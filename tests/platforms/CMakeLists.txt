# The programs that .ci/platforms runs in Wine and in node. Criterion is built for neither.

add_executable(play_static ../programs/play.c)
target_link_libraries(play_static PRIVATE brisance_static)

if(EMSCRIPTEN)
    target_link_options(play_static PRIVATE ${for_node})
    set_target_properties(play_static PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    return()
endif()

target_link_options(play_static PRIVATE -static)
add_executable(play ../programs/play.c)
target_link_libraries(play PRIVATE brisance_shared)
add_executable(windows_tests windows.c ${PROJECT_SOURCE_DIR}/cmake/program.rc)
target_link_libraries(windows_tests PRIVATE brisance_engine brisance_shared)
target_link_options(windows_tests PRIVATE -static)
set_target_properties(play play_static windows_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}) # beside the DLL
