//===- MisuseRuntime.cpp - Calls that break the C interface ---------------===//
//
// Usage: misuse-runtime RUNTIME MATRIX NUMBER
//
// Makes one of the mistakes below, each of which should end the process with an
// error. Exits with 2 if there is no such mistake.
//
//===----------------------------------------------------------------------===//

#include "RuntimeClient.h"
#include <functional>

using namespace client;

int main(int Argc, char **Argv) {
  if (Argc != 4)
    return 2;
  Runtime R(Argv[1]);
  const Format CSR{{Dense, Compressed}, {0, 1}};
  std::vector<uint64_t> Sizes, Nine = {9, 9};
  void *Reader = R.open(Argv[2], CSR, Sizes), *Tensor = R.load(Argv[2], CSR);
  double Buffer[2] = {};
  const char *Output = "out.tns";
  auto MakeWriter = [&] {
    return R.call<void *>("createSparseTensorWriter", Output);
  };

  const std::function<void()> Mistakes[] = {
      [&] { R.make(Sizes, {CSR.LvlTypes, CSR.DimToLvl, {11, "", 0}}, Empty); },
      [&] {
        R.make(Sizes, {CSR.LvlTypes, CSR.DimToLvl, CSR.Value, {5, "", 0}},
               Empty);
      },
      [&] { R.make(Sizes, {{Dense, 0}, {0, 1}}, Empty); },
      [&] { R.make(Sizes, {CSR.LvlTypes, {0, uint64_t(4) << 60}}, Empty); },
      [&] { R.make(Sizes, CSR, Action(4)); },
      [&] { R.make(Nine, CSR, FromReader, Reader); },
      [&] { R.readToBuffers(Reader, CSR, 1, Buffer, Buffer); },
      [&] {
        R.readToBuffers(Reader, {CSR.LvlTypes, CSR.DimToLvl, ValueTypes[1]}, 1,
                        Buffer, Buffer);
      },
      [&] { R.get(Tensor, "Positions", CSR.Position, 2); },
      [&] { R.get(Tensor, "Coordinates", IndexTypes[2], 1); },
      [&] { R.get(Tensor, "Values", ValueTypes[1]); },
      [&] {
        R.get(R.load(Argv[2], {{Compressed, Compressed}, {0, 1}}),
              "CoordinatesBuffer", CSR.Coordinate);
      },
      [&] { R.call("delSparseTensorWriter", MakeWriter()); },
      [&] {
        void *Writer = MakeWriter();
        R.call("_mlir_ciface_outSparseTensorWriterMetaData", Writer,
               uint64_t(2), uint64_t(1), MemRef(Sizes));
        R.call("_mlir_ciface_outSparseTensorWriterNextF64", Writer, uint64_t(2),
               MemRef(Nine), MemRef(Buffer, 1));
      }};
  size_t Number = std::stoul(Argv[3]);
  if (Number >= std::size(Mistakes))
    return 2;
  Mistakes[Number]();
}
