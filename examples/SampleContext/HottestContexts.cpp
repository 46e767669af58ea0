//===- HottestContexts.cpp - An opt plugin that reads contexts ------------===//
//
// Prints, for each call in a module, the hottest context that it leads to:
//
//   opt -load-pass-plugin=HottestContexts.so -disable-output
//       -passes='hottest-contexts<app.afdo>' app.ll
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/IRContextTracker.h"
#include "quoin/SampleContext/ProfileReader.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;
using namespace quoin::sampleprof;

static void printHottestContexts(const Module &M, SampleProfile &Profile) {
  IRContextTracker Tracker(Profile);
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (FunctionSamples *Callee =
                Tracker.getHottestCalleeContextSamplesFor(*Call))
          outs() << Call->getDebugLoc()->getFilename() << ':'
                 << Call->getDebugLoc().getLine() << ": "
                 << Callee->TotalSamples << " samples in ["
                 << Tracker.getContextString(*Callee) << "]\n";
}

namespace {
struct HottestContextsPass : PassInfoMixin<HottestContextsPass> {
  explicit HottestContextsPass(StringRef Path) : Path(Path) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (Expected<SampleProfile> Profile = readProfile(Path))
      printHottestContexts(M, *Profile);
    else
      M.getContext().emitError(toString(Profile.takeError()));
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }

  std::string Path;
};
} // namespace

static bool parsePass(StringRef Name, ModulePassManager &Passes,
                      ArrayRef<PassBuilder::PipelineElement>) {
  if (!Name.consume_front("hottest-contexts<") || !Name.consume_back(">"))
    return false;
  Passes.addPass(HottestContextsPass(Name));
  return true;
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "HottestContexts", "1",
          [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(parsePass);
          }};
}
