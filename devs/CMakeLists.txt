rtdevs_library(devs)
target_link_libraries(rtdevs_devs PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS RTDEVS_VERSION="${PROJECT_VERSION}")
