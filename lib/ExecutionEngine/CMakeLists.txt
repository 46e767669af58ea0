quoin_add_library(ExecutionEngine
  Core/COO.cpp
  Core/Dispatch.cpp
  Core/Order.cpp
  Core/Sort.cpp
  Core/Values.cpp
  Gzip/Deflate.cpp
  Reader/Batch.cpp
  Reader/BlockParser.cpp
  Reader/BodyReader.cpp
  Reader/Culprit.cpp
  Reader/Header.cpp
  Reader/LineSource.cpp
  Reader/SparseTensorFile.cpp
  Reader/Tokens.cpp
  Storage/Assemble.cpp
  Storage/Encoding.cpp
  Storage/LevelBuilder.cpp
  Storage/SparseTensorStorage.cpp
  Writer/EntryText.cpp
  Writer/SparseTensorWriter.cpp
  Writer/SpyPlot.cpp)

find_path(QUOIN_DRAGONBOX_INCLUDE_DIR dragonbox/dragonbox.h
  PATH_SUFFIXES dragonbox-1.1.3 REQUIRED)
target_include_directories(QuoinExecutionEngine SYSTEM PRIVATE
  ${QUOIN_DRAGONBOX_INCLUDE_DIR})

# Compiles the tile scanner as the function `name`, with the remaining flags.
function(quoin_add_scanner name)
  add_library(${name} OBJECT Reader/TileScanner.cpp)
  quoin_set_options(${name})
  quoin_use_private_headers(${name})
  target_compile_definitions(${name} PRIVATE QUOIN_SCAN_TILE=${name})
  # No vector crosses the file's boundary, so how one is passed does not matter.
  target_compile_options(${name} PRIVATE -Wno-psabi ${ARGN})
  target_sources(QuoinExecutionEngine PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

quoin_add_scanner(scanTilePortably)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  quoin_add_scanner(scanTileWithAVX2 -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
  target_compile_definitions(QuoinExecutionEngine PRIVATE QUOIN_HAS_AVX2_SCANNER)
endif()

# LLVM's package has found zlib, for itself and for those who link Quoin.
target_link_libraries(QuoinExecutionEngine PRIVATE ZLIB::ZLIB)

include(CMakeDependentOption)
cmake_dependent_option(QUOIN_USE_ISAL "Read gzip with ISA-L, not zlib" ON
  "CMAKE_SYSTEM_PROCESSOR MATCHES \"^(x86_64|aarch64)$\"" OFF)
if(QUOIN_USE_ISAL)
  find_library(QUOIN_ISAL_LIBRARY isal REQUIRED)
  find_path(QUOIN_ISAL_INCLUDE_DIR isa-l/igzip_lib.h REQUIRED)
  target_sources(QuoinExecutionEngine PRIVATE Gzip/ISALInflater.cpp)
  target_include_directories(QuoinExecutionEngine SYSTEM PRIVATE ${QUOIN_ISAL_INCLUDE_DIR})
  target_link_libraries(QuoinExecutionEngine PRIVATE ${QUOIN_ISAL_LIBRARY})
else()
  target_sources(QuoinExecutionEngine PRIVATE Gzip/ZlibInflater.cpp)
endif()

# A static toolchain has nothing to link a shared library with.
if(NOT CMAKE_EXE_LINKER_FLAGS MATCHES "-static")
  add_library(quoin_sparse_runtime SHARED
    Runtime/Reader.cpp
    Runtime/Runtime.cpp
    Runtime/Tensor.cpp
    Runtime/Writer.cpp)
  add_library(Quoin::SparseRuntime ALIAS quoin_sparse_runtime)
  quoin_set_options(quoin_sparse_runtime)
  quoin_use_private_headers(quoin_sparse_runtime)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Runtime/Exports.map)
  set_target_properties(quoin_sparse_runtime PROPERTIES
    EXPORT_NAME SparseRuntime LINK_DEPENDS ${exports})
  target_link_libraries(quoin_sparse_runtime PRIVATE Quoin::ExecutionEngine)
  # LLVM's signal handlers stay installed after a write, so their code must too.
  target_link_options(quoin_sparse_runtime PRIVATE
    LINKER:--version-script=${exports},-z,nodelete)
  quoin_install(quoin_sparse_runtime)
endif()
