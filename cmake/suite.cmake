# The conformance suite and the benchmarks, which the library does not hold.

file(GLOB suite_sources CONFIGURE_DEPENDS conformance/*.c bench/*.c)
add_library(brisance_suite STATIC ${suite_sources})
target_link_libraries(brisance_suite PUBLIC brisance_engine)
