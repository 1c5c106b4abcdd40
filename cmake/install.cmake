# `cmake --install`, and the Debian package that `cpack` makes of it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS brisance)
install(TARGETS ${libraries} EXPORT brisance
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/brisance TYPE INCLUDE)
install(FILES docs/brisance.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN brisance.1 EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/brisance)
install(EXPORT brisance NAMESPACE brisance:: FILE brisance-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(brisance-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/brisance-config-version.cmake DESTINATION ${package_folder})

# Its paths start from its own place, as the prefix may still change with `--prefix` or in a package.
file(RELATIVE_PATH headers_from_pc
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM LIBRARIES_LIBRARIES PREPEND -l OUTPUT_VARIABLE private_libraries)
list(JOIN private_libraries " " private_libraries)
configure_file(cmake/brisance.pc.in brisance.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/brisance.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Brisance authors")
set(CPACK_PACKAGE_DESCRIPTION
    "A toy physics for games and VFX, its conformance suite and benchmarks, and a C library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gnuplot-nox | gnuplot, libsdl2-2.0-0, vulkan-validationlayers")
include(CPack)
