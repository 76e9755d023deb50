rtdevs_library(devs)
target_link_libraries(rtdevs_devs PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
# Guessing that a model overrides nothing only lengthens the engine's loops.
target_compile_options(rtdevs_devs PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-devirtualize-speculatively>)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS RTDEVS_VERSION="${PROJECT_VERSION}")
