//===- MergeInputs.h - The files that merge reads ---------------*- C++ -*-===//
//
// Inputs come from three options, and a folder stands for the files in it.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_TOOLS_QUOIN_PROFDATA_MERGEINPUTS_H
#define QUOIN_TOOLS_QUOIN_PROFDATA_MERGEINPUTS_H

#include "quoin/SampleContext/ProfileMerge.h"

namespace quoin::tool {

/// Returns the inputs in llvm-profdata's order: \p Plain paths, then
/// \p Weighted ones of the form `WEIGHT,PATH`, then the lines, of either form,
/// of the file at \p ListPath unless that is empty.
llvm::Expected<std::vector<sampleprof::WeightedFile>>
collectInputs(llvm::ArrayRef<std::string> Plain,
              llvm::ArrayRef<std::string> Weighted, llvm::StringRef ListPath);

/// Calls \p Take with each line of the text file at \p Path that is not blank,
/// without the blanks around it.
llvm::Error forEachLine(
    llvm::StringRef Path,
    llvm::function_ref<llvm::Error(llvm::MemoryBufferRef, llvm::StringRef)>
        Take);

} // namespace quoin::tool

#endif // QUOIN_TOOLS_QUOIN_PROFDATA_MERGEINPUTS_H
