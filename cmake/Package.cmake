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

set(CPACK_PACKAGE_NAME quoin)
set(CPACK_PACKAGE_CONTACT "The Quoin maintainers")
set(CPACK_PACKAGE_DESCRIPTION
  "Static libraries and tools for MessagePack metadata, MLIR attributes, sample\nprofiles and sparse tensors.")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
# The tools' shared libraries are found from the binaries. These are what a
# program needs in order to link the archives.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "llvm-${LLVM_VERSION_MAJOR}-dev, libzstd-dev, zlib1g-dev")
if(QUOIN_USE_ISAL)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libisal-dev")
endif()
include(CPack)
