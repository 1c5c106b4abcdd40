# A Vulkan layer that plays a bad or an unusual driver, for tests only. settings.h says how to use it.

add_library(bad_driver MODULE habits.c layer.c rewrite.c rewriter.c rounding.c settings.c
    bugs.c miscompile.c ../../conformance/spirv/editor.c ../../conformance/spirv/index.c)
set_target_properties(bad_driver PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_libraries(bad_driver PRIVATE brisance_options)
file(GENERATE OUTPUT bad_driver.json INPUT manifest.json.in)
