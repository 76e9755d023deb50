rtdevs_library(devs)
target_link_libraries(rtdevs_devs PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
# Guessing that a model overrides nothing only lengthens the engine's loops.
target_compile_options(rtdevs_devs PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-devirtualize-speculatively>)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS RTDEVS_VERSION="${PROJECT_VERSION}")

rtdevs_embed(rtdevs_devs devs::trace_page::viewer_html trace/viewer/viewer.html)
rtdevs_embed(rtdevs_devs devs::trace_page::viewer_css trace/viewer/viewer.css)
foreach(script trace timeline details main)
    rtdevs_embed(rtdevs_devs devs::trace_page::viewer_${script}_js trace/viewer/${script}.js)
endforeach()
rtdevs_embed(rtdevs_devs devs::model_schema file/model.schema.json)
