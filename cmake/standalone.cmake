# Links the program's libraries into it, so that it can be copied alone to the machine under test.
# Their archives go before the shared libraries that the engine names, which are then not needed.

set(names ${LIBRARIES_STATIC_LIBRARIES} ${OpenMP_C_LIB_NAMES})
if(BRISANCE_WEBP AND WEBP_FOUND)
    list(PREPEND names webpmux ${WEBP_STATIC_LIBRARIES})
endif()
list(REMOVE_ITEM names m pthread dl)

set(archives)
foreach(name IN LISTS names)
    find_library(${name}_ARCHIVE lib${name}.a HINTS ${LIBRARIES_STATIC_LIBRARY_DIRS}
        ${WEBP_STATIC_LIBRARY_DIRS} ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
    if(${name}_ARCHIVE)
        list(APPEND archives ${${name}_ARCHIVE})
    else()
        message(STATUS "There is no lib${name}.a: the program will need the shared library")
    endif()
endforeach()

target_link_libraries(brisance PRIVATE brisance_engine ${archives})
target_link_options(brisance PRIVATE
    "LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip_dylibs,--as-needed>")
