//===- MsgPackCxx.cpp - The jobs, done by msgpack-cxx ---------------------===//
//
// It gets its fastest settings: strings are borrowed, and it writes to its own
// buffer. Its maps are unsorted lists, so a lookup is a scan.
//
//===----------------------------------------------------------------------===//

#include "Workloads.h"
#include <benchmark/benchmark.h>
#include <memory>
#include <msgpack.hpp>
#include <string_view>

using namespace bench;

static msgpack::object_handle read(const char *Data, size_t Size) {
  return msgpack::unpack(
      Data, Size,
      [](msgpack::type::object_type, size_t, void *) { return true; });
}

static void visit(const msgpack::object &Node, Digest &Seen) {
  const auto &Value = Node.via;
  switch (Node.type) {
  case msgpack::type::MAP:
    for (const msgpack::object_kv &Entry : Value.map) {
      visit(Entry.key, Seen);
      visit(Entry.val, Seen);
    }
    for (std::string_view Key : SoughtKeys)
      Seen.Exact +=
          std::any_of(begin(Value.map), end(Value.map),
                      [&](const msgpack::object_kv &Entry) {
                        const msgpack::object_str &Text = Entry.key.via.str;
                        return Entry.key.type == msgpack::type::STR &&
                               std::string_view(Text.ptr, Text.size) == Key;
                      });
    break;
  case msgpack::type::ARRAY:
    for (const msgpack::object &Element : Value.array)
      visit(Element, Seen);
    break;
  case msgpack::type::STR:
    Seen.Exact += Value.str.size;
    break;
  case msgpack::type::POSITIVE_INTEGER:
    Seen.Exact += Value.u64;
    break;
  case msgpack::type::NEGATIVE_INTEGER:
    Seen.Exact += Value.i64;
    break;
  case msgpack::type::FLOAT32:
  case msgpack::type::FLOAT64:
    Seen.Floats += Value.f64;
    break;
  default:
    break;
  }
}

Job bench::makeMsgPackCxxJob(const std::string &Work, const Sample &Input) {
  const std::string &Blob = Input.Blob;
  if (Work == "read" || Work == "visit")
    return [&Blob, Visits = Work == "visit"](Digest *Check) {
      msgpack::object_handle Doc = read(Blob.data(), Blob.size());
      Digest Seen;
      if (Check || Visits)
        visit(*Doc, Check ? *Check : Seen);
      benchmark::DoNotOptimize(Seen);
    };
  if (Work != "write")
    return nullptr;
  auto Doc =
      std::make_shared<msgpack::object_handle>(read(Blob.data(), Blob.size()));
  return [Doc](Digest *Check) {
    msgpack::sbuffer Out;
    msgpack::pack(Out, **Doc);
    benchmark::DoNotOptimize(Out.data());
    // It writes a float that is a whole number as an integer.
    if (Check)
      visit(**Doc, *Check);
  };
}
