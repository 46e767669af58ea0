//===- IRContextTrackerTest.cpp - Context queries on LLVM IR --------------===//
//
// One function with a direct call, an indirect call and a call in inlined code,
// seen through a profile of each way to name a location.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/IRContextTracker.h"
#include "Support/ErrorChecks.h"
#include "quoin/SampleContext/ProfileReader.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {
// The discriminator 4 encodes the base discriminator 2, and 47 the probe 5.
constexpr StringLiteral Source = R"(
define void @main(ptr %p) !dbg !2 {
  call void @f.llvm.123(), !dbg !4
  call void %p(), !dbg !5
  call void @g(), !dbg !6
  call void @g()
  call void @g(), !dbg !9
  ret void
}
declare void @f.llvm.123()
declare void @g()
declare void @g.__uniq.7.llvm.8() "sample-profile-suffix-elision-policy"="selected"
declare void @g.llvm.9() "sample-profile-suffix-elision-policy"="none"
declare void @g.cold()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!8}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = distinct !DISubprogram(name: "main", file: !1, line: 10, unit: !0)
!3 = distinct !DISubprogram(name: "h", linkageName: "_Z1hv", file: !1, line: 30, unit: !0)
!4 = !DILocation(line: 11, scope: !2)
!5 = !DILocation(line: 12, scope: !7)
!6 = !DILocation(line: 29, scope: !3, inlinedAt: !4)
!7 = !DILexicalBlockFile(scope: !2, file: !1, discriminator: 4)
!8 = !{i32 2, !"Debug Info Version", i32 3}
!9 = !DILocation(line: 13, scope: !10)
!10 = !DILexicalBlockFile(scope: !2, file: !1, discriminator: 47)
)";

constexpr StringLiteral Lines = R"([main]:1:0
[main:1 @ f]:2:0
[main:2.2 @ f]:4:0
[main:2.2 @ g]:8:0
[main:1 @ _Z1hv]:16:0
[main:1 @ _Z1hv:65535 @ g]:32:0
[start:1 @ main:2.2 @ f]:64:0
)";

class IRQueries : public testing::Test {
protected:
  void SetUp() override {
    SMDiagnostic Problem;
    M = parseAssemblyString(Source, Problem, Context);
    ASSERT_TRUE(M) << Problem.getMessage().str();
  }
  IRContextTracker track(StringRef Text) {
    Profile = valueOf(readProfile(MemoryBufferRef(Text, "text")));
    return IRContextTracker(Profile);
  }
  const CallBase &call(int Index) {
    return cast<CallBase>(*std::next(function("main").front().begin(), Index));
  }
  const DILocation *location(int Index) { return call(Index).getDebugLoc(); }
  const Function &function(StringRef Name) { return *M->getFunction(Name); }
  static int64_t total(const FunctionSamples *Samples) {
    return Samples ? Samples->TotalSamples : -1;
  }

  LLVMContext Context;
  std::unique_ptr<Module> M;
  SampleProfile Profile;
};
} // namespace

TEST_F(IRQueries, FindCallees) {
  IRContextTracker T = track(Lines);
  EXPECT_EQ(total(T.getCalleeContextSamplesFor(call(0), "f.llvm.123")), 2);
  EXPECT_EQ(total(T.getCalleeContextSamplesFor(call(1), "")), 8);
  EXPECT_EQ(total(T.getCalleeContextSamplesFor(call(2), "g")), 32);
  EXPECT_EQ(T.getIndirectCalleeContextSamplesFor(location(1)).size(), 2u);
  EXPECT_EQ(total(T.getHottestCalleeContextSamplesFor(call(0))), 2);
  EXPECT_EQ(total(T.getHottestCalleeContextSamplesFor(call(1))), 64);
}

TEST_F(IRQueries, ACallWithoutALocationMatchesNothing) {
  IRContextTracker T = track(Lines);
  EXPECT_EQ(T.getContextSamplesFor(location(3)), nullptr);
  EXPECT_EQ(T.getCalleeContextSamplesFor(call(3), "g"), nullptr);
  EXPECT_EQ(T.getHottestCalleeContextSamplesFor(call(3)), nullptr);
  EXPECT_TRUE(T.getIndirectCalleeContextSamplesFor(location(3)).empty());
  T.promoteMergeContextSamplesTree(call(3), "g");
  EXPECT_EQ(T.getContextSamplesFor("g"), nullptr);
}

TEST_F(IRQueries, InlinedCodeStaysOutOfTheBaseProfile) {
  IRContextTracker T = track(Lines);
  EXPECT_FALSE(T.getContextSamplesFor(location(0))->State & InlinedContext);
  EXPECT_EQ(total(T.getContextSamplesFor(location(2))), 16);
  EXPECT_EQ(T.getBaseSamplesFor("_Z1hv"), nullptr);
}

TEST_F(IRQueries, Promote) {
  IRContextTracker T = track(Lines);
  T.promoteMergeContextSamplesTree(call(0), "f.llvm.123");
  T.promoteMergeContextSamplesTree(call(1), "");
  EXPECT_EQ(total(T.getBaseSamplesFor(function("f.llvm.123"), false)), 6);
  EXPECT_EQ(T.getAllContextSamplesFor(function("g")).size(), 2u);
  EXPECT_EQ(total(T.getBaseSamplesFor(function("g"))), 40);
}

TEST_F(IRQueries, LocationsFollowTheKindOfProfile) {
  IRContextTracker Probes = track("[main:5 @ g]:3:0\n !CFGChecksum: 1\n");
  EXPECT_EQ(total(Probes.getCalleeContextSamplesFor(call(4), "g")), 3);
  IRContextTracker FlowSensitive = track("[main:2.4 @ g]:5:0\n");
  Profile.Flags.FSDiscriminator = true;
  EXPECT_EQ(total(FlowSensitive.getCalleeContextSamplesFor(call(1), "g")), 5);
}

TEST_F(IRQueries, SuffixesFollowThePolicyAndTheProfile) {
  IRContextTracker Plain = track("[f.part.1]:1:0\n");
  EXPECT_EQ(Plain.getCanonicalFnName("f.part.1"), "f.part.1");
  EXPECT_EQ(Plain.getCanonicalFnName("f.part.2.llvm.3"), "f");
  EXPECT_EQ(Plain.getCanonicalFnName("f.llvm.3.cold"), "f.llvm.3.cold");
  EXPECT_EQ(Plain.getCanonicalFnName(function("g.__uniq.7.llvm.8")), "g");
  EXPECT_EQ(Plain.getCanonicalFnName(function("g.llvm.9")), "g.llvm.9");
  EXPECT_EQ(Plain.getCanonicalFnName(function("g.cold")), "g");
  EXPECT_EQ(track("[f.__uniq.1]:1:0\n")
                .getCanonicalFnName(function("g.__uniq.7.llvm.8")),
            "g.__uniq.7");
}
