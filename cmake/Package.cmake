# The package for find_package(Quoin), and the .deb made from it.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Quoin)
set(staged_dir ${PROJECT_BINARY_DIR}/lib/cmake/Quoin)
configure_file(cmake/QuoinConfig.cmake.in ${staged_dir}/QuoinConfig.cmake @ONLY)
configure_file(cmake/QuoinLLVMSupport.cmake ${staged_dir} COPYONLY)
write_basic_package_version_file(${staged_dir}/QuoinConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
# With this the build folder is a package too.
export(EXPORT QuoinTargets NAMESPACE Quoin:: FILE ${staged_dir}/QuoinTargets.cmake)

install(EXPORT QuoinTargets NAMESPACE Quoin:: DESTINATION ${package_dir})
install(FILES
  ${staged_dir}/QuoinConfig.cmake
  ${staged_dir}/QuoinConfigVersion.cmake
  ${staged_dir}/QuoinLLVMSupport.cmake
  DESTINATION ${package_dir})
foreach(library Support ${QUOIN_LIBRARIES})
  install(DIRECTORY include/quoin/${library}
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/quoin)
endforeach()
