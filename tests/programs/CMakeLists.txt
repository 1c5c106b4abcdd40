# What tests run as other processes.

add_executable(play play.c)
target_link_libraries(play PRIVATE brisance_options brisance_shared)

add_library(scarce MODULE scarce.c)
target_link_libraries(scarce PRIVATE brisance_options ${CMAKE_DL_LIBS})
