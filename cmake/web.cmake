# What Emscripten makes: the program for node, and in web/ the library as a module, with its page.

target_compile_options(brisance_options INTERFACE -Wno-double-promotion) # of its INFINITY and NAN
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

# Later releases of Emscripten would give a stack of only 64 KiB.
set(memory -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=5MB)

# It reads and writes the machine's own files, and ends with an exit status.
set(for_node ${memory} -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sWASM_ASYNC_COMPILATION=0)
target_link_options(brisance PRIVATE ${for_node})

add_executable(brisance_web web/player.c $<TARGET_OBJECTS:brisance_api>)
target_link_libraries(brisance_web PRIVATE brisance_engine)
set_target_properties(brisance_web PROPERTIES
    OUTPUT_NAME brisance RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/web)

# One file holds the code too, so that the page opens from a disk, with no server.
set(exports ${api_functions} player_scene_name player_draw player_click malloc free)
list(TRANSFORM exports PREPEND _)
list(JOIN exports , exports)
target_link_options(brisance_web PRIVATE ${memory} --no-entry
    -sSINGLE_FILE -sMODULARIZE -sEXPORT_NAME=loadBrisance -sENVIRONMENT=web,worker,node -sWASM_BIGINT
    -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=ccall,UTF8ToString,FS)

foreach(file index.html page.js world.js)
    configure_file(web/${file} web/${file} COPYONLY)
endforeach()
