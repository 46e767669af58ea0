# Finds the newest LLVM that Quoin supports, unless the user has chosen one.
#
# LLVM's package matches only an exact major.minor, and asking for a version
# would override the user's LLVM_DIR.
if(NOT LLVM_DIR)
  foreach(version 22.1 21.1 20.1 19.1)
    find_package(LLVM ${version} CONFIG QUIET)
    if(LLVM_FOUND)
      break()
    endif()
  endforeach()
endif()
if(LLVM_DIR)
  find_package(LLVM CONFIG REQUIRED)
endif()
if(NOT LLVM_FOUND OR LLVM_VERSION_MAJOR LESS 19)
  message(FATAL_ERROR "Quoin needs LLVM 19 to 22. Install one (on Debian, "
    "llvm-22-dev), or set LLVM_DIR to the folder that holds its LLVMConfig.cmake.")
endif()
message(STATUS "Quoin uses LLVM ${LLVM_PACKAGE_VERSION} from ${LLVM_DIR}")
