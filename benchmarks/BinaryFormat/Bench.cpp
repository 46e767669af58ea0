//===- Bench.cpp - MessagePack jobs, timed in process ---------------------===//
//
// The jobs are one template, instantiated for Quoin and for LLVM. Benchmarks
// are named WORK/SAMPLE/LIBRARY. An argument names a file to use as a further
// sample.
//
//===----------------------------------------------------------------------===//

#include "Workloads.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "quoin/BinaryFormat/MsgPackWriter.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <benchmark/benchmark.h>
#include <cmath>
#include <malloc.h>

using namespace bench;
using llvm::StringRef;
using quoin::msgpack::Object;

static size_t getHeapSize() {
  struct mallinfo2 Heap = mallinfo2();
  return Heap.uordblks + Heap.hblkhd;
}

namespace {
template <typename Document, typename Reader, typename Writer, typename ObjectT>
struct Jobs {
  using DocNode = decltype(std::declval<Document>().getNode());
  using Type = decltype(DocNode().getKind());

  static void visit(DocNode Node, Digest &Seen) {
    switch (Node.getKind()) {
    case Type::Map: {
      auto &Map = Node.getMap();
      for (auto &Entry : Map) {
        visit(Entry.first, Seen);
        visit(Entry.second, Seen);
      }
      for (StringRef Key : SoughtKeys)
        Seen.Exact += Map.find(Key) != Map.end();
      break;
    }
    case Type::Array:
      for (DocNode &Element : Node.getArray())
        visit(Element, Seen);
      break;
    case Type::String:
      Seen.Exact += Node.getString().size();
      break;
    case Type::UInt:
      Seen.Exact += Node.getUInt();
      break;
    case Type::Int:
      Seen.Exact += Node.getInt();
      break;
    case Type::Float:
      Seen.Floats += Node.getFloat();
      break;
    default:
      break;
    }
  }

  static void check(Document &Doc, Digest *Check) {
    if (Check)
      visit(Doc.getRoot(), *Check);
  }

  /// Makes the value that starts at \p Next through the editing API.
  LLVM_ATTRIBUTE_ALWAYS_INLINE static DocNode build(Document &Doc,
                                                    const Object *&Next) {
    const Object &Obj = *Next++;
    switch (Type(Obj.Kind)) {
    case Type::Map:
      return buildMap(Doc, Obj.Length, Next);
    case Type::Array:
      return buildArray(Doc, Obj.Length, Next);
    case Type::String:
      return Doc.getNode(Obj.Raw);
    case Type::UInt:
      return Doc.getNode(Obj.UInt);
    case Type::Int:
      return Doc.getNode(Obj.Int);
    case Type::Float:
      return Doc.getNode(Obj.Float);
    default:
      return Doc.getNode();
    }
  }

  static DocNode buildMap(Document &Doc, size_t Size, const Object *&Next) {
    auto Map = Doc.getMapNode();
    for (; Size != 0; --Size) {
      DocNode &Value = Map[Next++->Raw];
      Value = build(Doc, Next);
    }
    return Map;
  }

  static DocNode buildArray(Document &Doc, size_t Size, const Object *&Next) {
    auto Array = Doc.getArrayNode();
    for (; Size != 0; --Size)
      Array.push_back(build(Doc, Next));
    return Array;
  }

  /// Copies a blob from a Reader to a Writer, with no document between.
  static std::string copyStream(StringRef Blob) {
    std::string Copy;
    llvm::raw_string_ostream OS(Copy);
    Reader In(Blob);
    Writer Out(OS);
    for (ObjectT Obj; llvm::cantFail(In.read(Obj));) {
      if (Obj.Kind == Type::String)
        Out.write(Obj.Raw);
      else if (Obj.Kind == Type::UInt)
        Out.write(Obj.UInt);
      else if (Obj.Kind == Type::Int)
        Out.write(Obj.Int);
      else if (Obj.Kind == Type::Float)
        Out.write(Obj.Float);
      else if (Obj.Kind == Type::Map)
        Out.writeMapSize(Obj.Length);
      else if (Obj.Kind == Type::Array)
        Out.writeArraySize(Obj.Length);
      else
        Out.writeNil();
    }
    return Copy;
  }

  static Job makeMerge(const Sample &Input, bool Appends) {
    return [&Input, Appends](Digest *Check) {
      Document Doc;
      Doc.readFromBlob(Input.Blob, false);
      Doc.readFromBlob(
          Input.Other, false, [&](DocNode *Dest, DocNode Src, DocNode) {
            if (Src.isScalar() || Dest->getKind() != Src.getKind())
              *Dest = Src;
            return Appends && Src.isArray() ? int(Dest->getArray().size()) : 0;
          });
      check(Doc, Check);
    };
  }

  static Job makeWrite(const Sample &Input, bool AsYAML) {
    auto Doc = std::make_shared<Document>();
    Doc->readFromBlob(Input.Blob, false);
    return [Doc, AsYAML](Digest *Check) {
      std::string Out;
      llvm::raw_string_ostream OS(Out);
      if (AsYAML)
        Doc->toYAML(OS);
      else
        Doc->writeToBlob(Out);
      if (!Check)
        return;
      Document Again;
      AsYAML ? Again.fromYAML(Out) : Again.readFromBlob(Out, false);
      check(Again, Check);
    };
  }

  static Job make(const std::string &Work, const Sample &Input) {
    if (Work == "read" || Work == "visit")
      return [&Input, Visits = Work == "visit"](Digest *Check) {
        Document Doc;
        Doc.readFromBlob(Input.Blob, false);
        Digest Seen;
        check(Doc, Visits && !Check ? &Seen : Check);
        benchmark::DoNotOptimize(Seen);
      };
    if (Work == "write" || Work == "to-yaml")
      return makeWrite(Input, Work == "to-yaml");
    if (Work == "merge" || Work == "overlay")
      return makeMerge(Input, Work == "merge");
    if (Work == "stream")
      return [&Input](Digest *Check) {
        std::string Copy = copyStream(Input.Blob);
        if (!Check)
          return;
        Document Doc;
        Doc.readFromBlob(Copy, false);
        check(Doc, Check);
      };
    if (Work == "build") {
      std::vector<Object> Objects;
      quoin::msgpack::Reader In(Input.Blob);
      for (Object Obj; llvm::cantFail(In.read(Obj));)
        Objects.push_back(Obj);
      return [Objects = std::move(Objects)](Digest *Check) {
        Document Doc;
        const Object *Next = Objects.data();
        Doc.getRoot() = build(Doc, Next);
        check(Doc, Check);
      };
    }
    std::string YAML;
    llvm::raw_string_ostream OS(YAML);
    quoin::msgpack::Document Source;
    Source.readFromBlob(Input.Blob, false);
    Source.toYAML(OS);
    return [YAML = std::move(YAML)](Digest *Check) {
      Document Doc;
      Doc.fromYAML(YAML);
      check(Doc, Check);
    };
  }

  /// Returns the heap that a document holds after a read. Taking the mean of
  /// several hides the blocks that malloc keeps for reuse.
  static size_t measureMemory(const Sample &Input) {
    size_t Before = getHeapSize();
    std::vector<Document> Docs(Input.Blob.size() < 100000 ? 100 : 1);
    for (Document &Doc : Docs)
      Doc.readFromBlob(Input.Blob, false);
    return (getHeapSize() - Before) / Docs.size();
  }
};

using QuoinJobs = Jobs<quoin::msgpack::Document, quoin::msgpack::Reader,
                       quoin::msgpack::Writer, Object>;

struct Library {
  const char *Name;
  Job (*MakeJob)(const std::string &Work, const Sample &Input);
  size_t (*MeasureMemory)(const Sample &Input);
};
} // namespace

/// Google Benchmark calls this several times to settle on a number of runs, so
/// the job is made and checked on the first call, and kept in \p Run.
static void measure(benchmark::State &State, const Library &Lib,
                    const std::string &Work, const Sample &Input, Job &Run) {
  if (!Run) {
    Run = Lib.MakeJob(Work, Input);
    Digest Ours, Theirs;
    QuoinJobs::make(Work, Input)(&Ours);
    Run(&Theirs);
    if (Ours.Exact == 0 || Ours.Exact != Theirs.Exact ||
        std::fabs(Ours.Floats - Theirs.Floats) > 1e-6 * std::fabs(Ours.Floats))
      return State.SkipWithError("the result differs from Quoin's");
  }
  for ([[maybe_unused]] auto Iteration : State)
    Run(nullptr);
  if (Work == "read" && Lib.MeasureMemory)
    State.counters["peak_bytes"] = double(Lib.MeasureMemory(Input));
}

int main(int Argc, char **Argv) {
  benchmark::Initialize(&Argc, Argv);
  std::vector<Sample> Samples = makeSamples();
  for (StringRef Path : llvm::ArrayRef(Argv, Argc).drop_front()) {
    auto File = llvm::cantFail(
        llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(Path)));
    std::string Blob = File->getBuffer().str();
    Samples.push_back({llvm::sys::path::stem(Path).str(), Blob, Blob});
  }

  using LLVMJobs = Jobs<llvm::msgpack::Document, llvm::msgpack::Reader,
                        llvm::msgpack::Writer, llvm::msgpack::Object>;
  const Library Libraries[] = {
      {"quoin", QuoinJobs::make, QuoinJobs::measureMemory},
      {"msgpack-cxx", makeMsgPackCxxJob, nullptr},
      {"llvm", LLVMJobs::make, LLVMJobs::measureMemory}};
  Job Run;
  std::string Running;
  for (std::string Work : {"read", "visit", "write", "merge", "overlay",
                           "build", "to-yaml", "from-yaml", "stream"})
    for (const Sample &Input : Samples)
      for (const Library &Lib : Libraries) {
        if (!Lib.MakeJob(Work, Samples.front()))
          continue;
        std::string Name = Work + "/" + Input.Name + "/" + Lib.Name;
        benchmark::RegisterBenchmark(Name.c_str(),
                                     [&, Work, Name](benchmark::State &State) {
                                       if (std::exchange(Running, Name) != Name)
                                         Run = nullptr;
                                       measure(State, Lib, Work, Input, Run);
                                     });
      }
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
