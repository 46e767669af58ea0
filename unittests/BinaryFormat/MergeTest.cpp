//===- MergeTest.cpp - Tests of merging -----------------------------------===//
//
// Each case that can is run from a blob, from YAML and from another document.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Helpers.h"
#include "quoin/Support/InputError.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;

/// Returns \p Base with \p More merged in, or the reason why not. All three
/// sources must agree, and a failure must leave the document as it was.
static std::string merged(StringRef Base, StringRef More,
                          const MergePolicy &Policy) {
  std::vector<std::string> Results;
  std::string Blob = blobOf(More);
  for (int Source = 0; Source != 3; ++Source) {
    Document Doc = parse(Base);
    Error E = Source == 0   ? Doc.mergeBlob(Blob, Policy)
              : Source == 1 ? Doc.mergeYAML(More, Policy)
                            : Doc.merge(parse(More), Policy);
    Results.push_back(show(Doc));
    handleAllErrors(std::move(E), [&](const InputError &Fault) {
      EXPECT_EQ(show(Doc), show(parse(Base)));
      Results.back() = Fault.Message;
    });
    EXPECT_EQ(Results.back(), Results.front());
  }
  return Results.front();
}

static int mergeContainers(DocNode *Dest, DocNode Src, DocNode) {
  return !Src.isScalar() && Dest->getKind() == Src.getKind() ? 0 : -1;
}

TEST(Merge, TheDefaultRefusesEveryConflict) {
  EXPECT_EQ(merged("{a: 1}", "{b: 2}", {}),
            "conflict at the root: found a map where there is already a map");
}

TEST(Merge, MapsMergeAndACallbackSettlesScalars) {
  EXPECT_EQ(merged("{foo: 1, bar: 2}", "{foz: 3, baz: 4}", mergeContainers),
            "{bar: 2, baz: 4, foo: 1, foz: 3}");
  auto OrFoz = [](DocNode *Dest, DocNode Src, DocNode Key) {
    if (!Key.isString() || Key.getString() != "foz")
      return mergeContainers(Dest, Src, Key);
    Dest->getUInt() |= Src.getUInt();
    return 0;
  };
  EXPECT_EQ(
      merged("{bar: 2, baz: 4, foo: 1, foz: 3}", "{foz: 6, bay: 8}", OrFoz),
      "{bar: 2, bay: 8, baz: 4, foo: 1, foz: 7}");
}

TEST(Merge, TheResultSaysWhereAnArrayFillsFrom) {
  const char *Results[] = {"{K1: [{P: 2}]}", "{K1: [{P: 1}, {P: 2}]}",
                           "{K1: [{P: 1}, !nil '', {P: 2}]}"};
  for (int Index : {0, 1, 2}) {
    auto FillFrom = [&](DocNode *Dest, DocNode Src, DocNode) {
      if (Src.isScalar())
        *Dest = Src;
      return Index;
    };
    EXPECT_EQ(merged("{K1: [{P: 1}]}", "{K1: [{P: 2}]}", FillFrom),
              Results[Index]);
  }
}

TEST(Merge, NilIsAConflictAndEmptyIsNot) {
  EXPECT_EQ(merged("{a: null}", "{a: 1}", mergeContainers),
            "conflict at '/a': found 1 where there is already nil");
  Document Doc = parse("{}");
  DocNode &Value = Doc.getRoot().getMap()["a"];
  EXPECT_FALSE(
      Doc.readFromBlob("\x82\xa1\x61\x01\xc1\xc1", false, mergeContainers));
  EXPECT_TRUE(Value.isEmpty());
  EXPECT_EQ(messageOf(Doc.mergeYAML("{a: 1}", mergeContainers)), "");
  EXPECT_EQ(Value.getUInt(), 1U);
}

TEST(Merge, CallsComeInInputOrderWithTheirPaths) {
  Document Doc = parse("{a: [1, {x: 1}], z: 1}");
  std::string Calls;
  auto Record = [&](DocNode *, DocNode Src, DocNode Key) {
    Calls += formatPointer(Doc.getConflict().getPath()) + "=" + Src.toString() +
             (Key.getKind() == Type::Nil ? "" : "@" + Key.toString()) + " ";
    return 0;
  };
  EXPECT_EQ(
      messageOf(Doc.mergeYAML("{z: 2, n: 1, a: [3, {x: 4}], n: 5}", Record)),
      "");
  EXPECT_EQ(Calls, "={} /z=2@z /a=[]@a /a/0=3 /a/1={} /a/1/x=4@x /n=5@n ");
}

TEST(Merge, ACallbackCanReadTheSourceAndGiveAReason) {
  auto KeepLonger = [](DocNode *Dest, DocNode Src, DocNode) {
    if (!Src.isArray())
      return 0;
    Conflict &Here = Src.getDocument()->getConflict();
    DocNode Whole = Here.readSource();
    if (!Whole.isArray() || Whole.getArray().size() < Dest->getArray().size())
      return Here.refuse("too short");
    *Dest = Whole;
    return 0;
  };
  EXPECT_EQ(merged("{a: [1]}", "{a: [2, [3]], b: 4}", KeepLonger),
            "{a: [2, [3]], b: 4}");
  EXPECT_EQ(merged("{a: [1]}", "{a: []}", KeepLonger),
            "conflict at '/a': too short");
  EXPECT_EQ(messageOf(parse("[1]").mergeBlob("\x92\x01\xc1", KeepLonger)),
            "error: expected a value, found the reserved byte 0xc1 at byte 2");
}

TEST(Merge, KeepingAnotherKindSkipsTheSource) {
  auto Keep = [](DocNode *, DocNode, DocNode) { return 0; };
  EXPECT_EQ(merged("{a: 1}", "{a: [7, {x: 8}], b: 2}", Keep), "{a: 1, b: 2}");
  EXPECT_EQ(merged("{a: [7, 8]}", "{a: 1, b: 2}", Keep), "{a: [7, 8], b: 2}");
  EXPECT_EQ(merged("{a: [7]}", "{a: {x: 1}, b: 2}", Keep), "{a: [7], b: 2}");
  EXPECT_FALSE(parse("1").readFromBlob("\x91\xc1", false, Keep));
}

TEST(Merge, ACallbackDecidesARepeatedKey) {
  std::string Blob = readSample("repeated-key.msgpack");
  for (const MergePolicy &Policy : {MergePolicy(), MergePolicy::overwrite()})
    EXPECT_EQ(messageOf(Document().mergeBlob(Blob, Policy)),
              "error: the map at the root repeats the key 'a' at byte 4");
  EXPECT_EQ(
      messageOf(parse("{a: 0}").mergeBlob(Blob, MergePolicy::overwrite())),
      "error: the map at the root repeats the key 'a' at byte 0");
  EXPECT_EQ(
      messageOf(parse("{z: 0}").mergeBlob(fromHex("84a17a01a17a02a16101a16102"),
                                          MergePolicy::overwrite())),
      "error: the map at the root repeats the key 'a' at byte 0");
  Document Doc;
  EXPECT_TRUE(
      Doc.readFromBlob(Blob, false, [](DocNode *Dest, DocNode Src, DocNode) {
        Dest->getUInt() += Src.getUInt();
        return 0;
      }));
  EXPECT_EQ(show(Doc), "{a: 3}");
}

TEST(Merge, ReferencesOutliveSuccessAndFailure) {
  Document Doc = load(readSample("merge/base.msgpack"));
  MapDocNode Map = Doc.getRoot().getMap();
  DocNode &B = Map["b"], &Element = Map["list"].getArray()[0];
  auto First = Map.begin();
  std::string Clash = readSample("merge/clash.msgpack"),
              Cut = readSample("merge/cut.msgpack");
  EXPECT_EQ(
      messageOf(Doc.mergeBlob(Clash, MergePolicy::strict())),
      "error: conflict at '/b': found 2 where there is already 1 at byte 6");
  EXPECT_EQ(messageOf(Doc.mergeBlob(Cut, MergePolicy::strict())),
            "error: expected a value, found the end of the input at byte 3");
  EXPECT_NE(
      messageOf(Doc.mergeYAML("{list: [2, 3], b: 2}", MergePolicy::append())),
      "");
  EXPECT_FALSE(Doc.fromYAML("{a: 1, b: !what 2}"));
  EXPECT_EQ(show(Doc), "{b: 1, list: [1]}");
  EXPECT_EQ(Map.size(), 2U);
  EXPECT_EQ(&Element, &Map["list"].getArray()[0]);

  EXPECT_EQ(
      messageOf(Doc.mergeYAML("{a: 1, b: 5, c: 3}", MergePolicy::overwrite())),
      "");
  EXPECT_EQ(B.getUInt(), 5U);
  EXPECT_EQ(std::next(First)->first.getString(), "c");
  EXPECT_EQ(Map.size(), 4U);
}

TEST(Merge, FailureUndoesWhatACallbackDid) {
  void (*const Edits[])(MapDocNode) = {
      [](MapDocNode M) { M["m"].getMap()["x"] = 9; },
      [](MapDocNode M) { M["new"].getArray(true)[3] = 9; },
      [](MapDocNode M) { M.erase(M.begin(), M.end()); },
      [](MapDocNode M) { (++M.find("a"))->second = 9; },
      [](MapDocNode M) { (--M.end())->second = 9; },
      [](MapDocNode M) { M["a"].getArray().back().getUInt() = 9; },
      [](MapDocNode M) { M["a"].getArray().push_back(M["z"]); },
      [](MapDocNode M) { std::fill_n(M["a"].getArray().begin(), 2, M["z"]); },
      [](MapDocNode M) { M.getDocument()->clear(); },
      [](MapDocNode M) { M.getDocument()->fromYAML("1"); },
      [](MapDocNode M) {
        cantFail(M.getDocument()->mergeYAML("{q: 1, z: 2}",
                                            MergePolicy::overwrite()));
      }};
  for (auto *Edit : Edits) {
    auto EditAndRefuse = [&](DocNode *Dest, DocNode, DocNode) {
      std::string Before = Dest->toString();
      Edit(Dest->getMap());
      EXPECT_NE(Dest->toString(), Before);
      return -1;
    };
    EXPECT_EQ(merged("{a: [1, 2], m: {x: 1}, z: 3}", "{}", EditAndRefuse),
              "conflict at the root: found a map where there is already a map");
  }
}

TEST(Merge, MultiAppendsToTheRoot) {
  Document Doc;
  EXPECT_TRUE(Doc.readFromBlob("", /*Multi=*/true));
  EXPECT_TRUE(Doc.readFromBlob("\x01\x91\x02", true));
  EXPECT_TRUE(Doc.readFromBlob("\x03", true));
  EXPECT_FALSE(Doc.readFromBlob(readSample("multi-cut.msgpack"), true));
  EXPECT_EQ(show(Doc), "[1, [2], 3]");
  ReadOptions Options;
  Options.Multi = true;
  EXPECT_EQ(messageOf(Doc.mergeYAML("4\n---\n5\n...\n6", {}, Options)), "");
  EXPECT_EQ(messageOf(Doc.mergeJSON("7 {}\n[8]", {}, Options)), "");
  EXPECT_EQ(show(Doc), "[1, [2], 3, 4, 5, 6, 7, {}, [8]]");
  EXPECT_EQ(messageOf(parse("{}").mergeBlob("\x01", {}, Options)),
            "error: cannot append a sequence of values to a map; the root must "
            "be an array at byte 0");
}

TEST(Merge, OnlyReadFromBlobIgnoresTrailingBytes) {
  std::string Blob = readSample("trailing.msgpack");
  Document Doc;
  EXPECT_EQ(
      messageOf(Doc.mergeBlob(Blob, {}, {false, "f", /*StartOffset=*/100})),
      "f: error: expected the end of the input, found more after the first "
      "value (--multi reads a sequence) at byte 102");
  EXPECT_TRUE(Doc.readFromBlob(Blob, /*Multi=*/false));
  EXPECT_EQ(show(Doc), "[1]");
}

TEST(Merge, ADocumentKeepsItsKindsAndMayBeItself) {
  Document Source, Doc;
  Source.getRoot().getArray(true).push_back(Source.getNode(1));
  EXPECT_EQ(messageOf(Doc.merge(Source)), "");
  EXPECT_EQ(Doc.getRoot(), Source.getRoot());
  EXPECT_EQ(messageOf(Doc.mergeYAML("[1]", MergePolicy::strict())), "");
  EXPECT_EQ(messageOf(Doc.merge(Doc, MergePolicy::append())), "");
  EXPECT_EQ(messageOf(Doc.merge(Document())), "");
  EXPECT_EQ(show(Doc), "[1, 1]");
}

TEST(Merge, KeysInKeysAreLimited) {
  auto Nested = [](size_t Depth) {
    return std::string(Depth + 1, '\x81') + std::string(Depth + 2, '\x01');
  };
  EXPECT_EQ(blobOf(load(Nested(32))), Nested(32));
  EXPECT_EQ(messageOf(Document().mergeBlob(Nested(33))),
            "error: keys are nested in keys more than 32 deep at byte 33");
}

TEST(Merge, LargeMapsInAnyOrder) {
  // Multiples of 7 modulo 1000 are all the keys, out of order.
  auto MakeMap = [](unsigned Step, const char *Value, const char *Last = "") {
    std::string Text = "{";
    for (unsigned I = 0; I < 1000; I += Step)
      Text += "k" + utostr(I * 7 % 1000) + ": " + Value + ", ";
    return Text + Last + "}";
  };
  std::string Base = MakeMap(2, "{a: [1]}");
  EXPECT_EQ(merged(Base, MakeMap(1, "{a: [2]}"), MergePolicy::overwrite()),
            show(parse(MakeMap(1, "{a: [2]}"))));
  EXPECT_EQ(
      merged(Base, MakeMap(1, "{a: [1]}", "[1]: 1"), MergePolicy::strict()),
      show(parse(MakeMap(1, "{a: [1]}", "[1]: 1"))));
  EXPECT_EQ(merged(MakeMap(2, "1", "z: 1"), MakeMap(1, "1", "z: 2"),
                   MergePolicy::strict()),
            "conflict at '/z': found 2 where there is already 1");
  EXPECT_TRUE(
      StringRef(messageOf(parse(Base).mergeYAML(MakeMap(1, "1", "k7: 1"),
                                                MergePolicy::overwrite())))
          .contains("repeats the key 'k7'"));

  // Looking at the map takes back the keys that were added early.
  Document Doc = parse(Base);
  auto LookThenRefuse = [&](DocNode *Dest, DocNode Src, DocNode Key) {
    if (Key != Doc.getNode("k14"))
      return Key == Doc.getNode("k28") ? -1 : 0;
    *Dest = Src;
    EXPECT_EQ(Doc.getRoot().getMap().size(), 501U);
    return 0;
  };
  EXPECT_NE(messageOf(Doc.mergeYAML(MakeMap(1, "1"), LookThenRefuse)), "");
  EXPECT_EQ(Doc.getRoot().getMap().size(), 500U);
  EXPECT_EQ(show(Doc), show(parse(Base)));
}

TEST(Policy, StrictAppendAndOverwrite) {
  struct {
    const char *Base, *More, *Strict, *Append, *Overwrite;
  } Cases[] = {
      {"{m: {a: 1}}", "{m: {a: 1, b: 2}}", "{m: {a: 1, b: 2}}",
       "{m: {a: 1, b: 2}}", "{m: {a: 1, b: 2}}"},
      {"[{a: 1}]", "[{a: 1}]", "[{a: 1}]", "[{a: 1}, {a: 1}]", "[{a: 1}]"},
      {"[{a: 1}]", "[{b: 1}]", nullptr, "[{a: 1}, {b: 1}]", "[{b: 1}]"},
      {"[1, 2]", "[1]", nullptr, "[1, 2, 1]", "[1]"},
      {"[1]", "[]", nullptr, "[1]", "[]"},
      {"{a: 1}", "{a: 1.0}", nullptr, nullptr, "{a: 1.000000e+00}"},
      {"{a: {b: 1}}", "{a: [2]}", nullptr, nullptr, "{a: [2]}"},
      {"{a: 1}", "{a: {b: 1}}", nullptr, nullptr, "{a: {b: 1}}"},
      {"[nan]", "[nan]", "[nan]", "[nan, nan]", "[nan]"}};
  for (const auto &C : Cases) {
    auto Check = [&](const MergePolicy &Policy, const char *Expected) {
      std::string Result = merged(C.Base, C.More, Policy);
      EXPECT_EQ(Expected ? Result : Result.substr(0, 11),
                Expected ? Expected : "conflict at");
    };
    Check(MergePolicy::strict(), C.Strict);
    Check(MergePolicy::append(), C.Append);
    Check(MergePolicy::overwrite(), C.Overwrite);
  }
}

TEST(Policy, AMDHSA) {
  auto Merge = [](const std::string &More) {
    return merged("{amdhsa.version: [1, 2], amdhsa.kernels: [a], m: "
                  "{amdhsa.kernels: [x]}}",
                  More, MergePolicy::amdhsa());
  };
  std::string Needed = "{amdhsa.version: [1, 2], amdhsa.kernels: [b]";
  EXPECT_EQ(Merge(Needed + ", amdhsa.printf: [p]}"),
            "{amdhsa.kernels: [a, b], amdhsa.printf: [p], amdhsa.version: [1, "
            "2], m: {amdhsa.kernels: [x]}}");
  std::string Differs =
      "': found an array that differs from the one already there";
  EXPECT_EQ(Merge(Needed + ", m: {amdhsa.kernels: [y]}}"),
            "conflict at '/m/amdhsa.kernels" + Differs);
  EXPECT_EQ(Merge("{amdhsa.version: [1, 1], amdhsa.kernels: []}"),
            "conflict at '/amdhsa.version" + Differs);
  std::string Lacks = "the merge policy needs an array under the key "
                      "'amdhsa.kernels', and found none in the input";
  EXPECT_EQ(Merge("{amdhsa.version: [1, 2]}"), Lacks);
  EXPECT_EQ(messageOf(Document().mergeBlob(
                blobOf("{amdhsa.version: [], amdhsa.kernels: 1}"),
                MergePolicy::amdhsa())),
            "error: " + Lacks + " at byte 0");
}

TEST(Policy, AMDPAL) {
  auto Check = [](const std::string &Key, const std::string &A,
                  const std::string &B, const std::string &Result) {
    std::string Got = merged("{" + Key + ": " + A + "}",
                             "{" + Key + ": " + B + "}", MergePolicy::amdpal());
    if (Result.empty())
      EXPECT_TRUE(StringRef(Got).starts_with("conflict at '/" + Key + "'"))
          << Got;
    else
      EXPECT_EQ(Got, show(parse("{" + Key + ": " + Result + "}")));
  };
  for (const char *Key :
       {".user_data_limit", ".sgpr_count", ".sgpr_limit", ".vgpr_count",
        ".vgpr_limit", ".scratch_memory_size", ".lds_size"})
    Check(Key, "5", "6", "6");
  for (const char *Key :
       {"0x2c0a", "0x2c4a", "0x2c8a", "0x2cca", "0x2d0a", "0x2d4a"})
    Check(Key, "0x1085", "0x2046", "0x3086");
  Check("0x2c0b", "0x1085", "0x2046", "0x30c7");
  Check(".spill_threshold", "6", "5", "5");
  Check(".wavefront_size", "32", "32", "32");
  Check(".wavefront_size", "32", "64", "");
  Check("k", "[1, false, true]", "[2, true, false, x]", "[3, true, true, x]");
  Check("k", "a_fetchless", "b", "b");
  Check("k", "a_fetchless", "b_fetchless", "a_fetchless");
  Check("k", "color_export_shader", "b_fetchless", "color_export_shader");
  Check("k", "a_fetchless", "color_export_shader", "color_export_shader");
  Check("k", "color_export_shader", "b", "b");
  Check("k", "a", "color_export_shader", "a");
  for (auto [A, B] : {std::pair{"a", "b"},
                      {"-1", "-2"},
                      {"1.0", "2.0"},
                      {"1", "true"},
                      {"[1]", "1"},
                      {"[]", "{}"}})
    Check("k", A, B, "");
}
