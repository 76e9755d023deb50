# `cmake --install` and `cpack`. The programs carry their data inside them, so the installed tree can be moved.
include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rtdevs)
install(EXPORT rtdevs-targets NAMESPACE rtdevs:: DESTINATION ${config_folder})
configure_package_config_file(.cmake/rtdevs-config.cmake.in rtdevs-config.cmake INSTALL_DESTINATION ${config_folder})
write_basic_package_version_file(rtdevs-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/rtdevs-config.cmake ${PROJECT_BINARY_DIR}/rtdevs-config-version.cmake
              .cmake/asio.cmake .cmake/FindMosquitto.cmake
        DESTINATION ${config_folder})

# Copies for people to read and to start from.
set(data_folder ${CMAKE_INSTALL_DATADIR}/rtdevs)
install(FILES devs/file/model.schema.json DESTINATION ${data_folder})
rtdevs_install_files(${data_folder} soccer/*.json)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The rtdevs maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(JOIN rtdevs_debian_depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
include(CPack)
