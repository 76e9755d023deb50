rtdevs_library(soccer)
target_link_libraries(rtdevs_soccer PUBLIC rtdevs::rt)
# Nothing reads errno after arithmetic, and so roots and roundings become single instructions.
target_compile_options(rtdevs_soccer PRIVATE -fno-math-errno)
rtdevs_program(rtdevs-soccer rtdevs::soccer)

rtdevs_embed(rtdevs_soccer soccer::default_agent_text agent.json)
rtdevs_embed(rtdevs_soccer soccer::simple_agent_text agents/simple.json)

rtdevs_embed(rtdevs_soccer soccer::pitch::pitch_json pitch/pitch.json)
rtdevs_embed(rtdevs_soccer soccer::match::match_json match.json)
foreach(kind html css)
    rtdevs_embed(rtdevs_soccer soccer::match::page_${kind} match/page/match.${kind})
endforeach()
foreach(script recording drawing controls)
    rtdevs_embed(rtdevs_soccer soccer::match::page_${script}_js match/page/${script}.js)
endforeach()
rtdevs_embed(rtdevs_soccer soccer::tactics::default_formation_text formations/4-3-3.json)
