//===- TextTest.cpp - Tests of YAML and JSON ------------------------------===//
//
// The cases are those where text could lose something, or be read two ways.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Helpers.h"
#include "BinaryFormat/Properties.h"
#include "quoin/BinaryFormat/MsgPackWriter.h"
#include "llvm/Support/YAMLTraits.h"
#include <random>

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;

TEST(YAML, SpellsWhatLLVMWouldLose) {
  const std::pair<const char *, const char *> Cases[] = {
      {"cb3fb999999999999a", "1.000000e-01"},
      {"ca40490fdb", "3.1415927410125732e+00"},
      {"cb0000000000000001", "4.940656e-324"},
      {"cb54b249ad2594c37d", "1.000000e+100"},
      {"cbfff0000000000000", "-INF"},
      {"cbfff8000000000000", "-nan"},
      {"cb7ff0000000000001", "!nan 0x7ff0000000000001"},
      {"c40300ff41", "!!binary 'AP9B'"},
      {"c400", "!!binary ''"},
      {"d4ff10", "!ext '-1:EA=='"},
      {"a2fffe", "!raw //4="},
      {"a32e2e2e", "'...'"},
      {"929001", "- []\n- 1"},
      {"81c001", "!nil '':         1"},
      {"81ff01", "'-1':              1"},
      {"81a22d3101", "!str '-1':       1"},
      {"81a46e756c6c01", "null:            1"},
      {"81a52e2e2e206101", "'... a':           1"},
      {"82d001020103", "!signed 1:       2\n1:               3"},
      {"81920181a161029103", "? [1, {a: 2}]\n:\n  - 3"}};
  for (auto [Hex, Text] : Cases) {
    std::string YAML = "---\n" + std::string(Text) + "\n...\n";
    EXPECT_EQ(yamlOf(load(fromHex(Hex))), YAML);
    EXPECT_EQ(hexOf(parse(YAML)), Hex);
  }
}

TEST(YAML, KeepsALongKeyInsideAKey) {
  for (const char *Start : {"", "'", "\n"}) {
    Document Doc;
    MapDocNode Inner = Doc.getMapNode();
    Inner[Doc.getNode(Start + std::string(2000, 'k'), /*Copy=*/true)] = 1U;
    Doc.getRoot().getMap(/*Convert=*/true)[Inner] = 2U;
    EXPECT_EQ(hexOf(parse(yamlOf(Doc))), hexOf(Doc));
  }
}

TEST(YAML, QuotesAsLLVMDoesForEachByteInEachPlace) {
  for (size_t Size : {1, 3, 6, 13, 35}) {
    for (unsigned Byte = 1; Byte != 128; ++Byte) {
      for (size_t Place : {size_t(0), Size / 2, Size - 1}) {
        std::string Text(Size, 'k');
        Text[Place] = char(Byte);
        Document Doc;
        Doc.getRoot() = StringRef(Text);
        ASSERT_EQ(yamlOf(Doc) == "---\n" + Text + "\n...\n",
                  yaml::needsQuotes(Text) == yaml::QuotingType::None)
            << Text;
        ASSERT_EQ(checkRoundTrips(Doc), "");
      }
    }
  }
}

TEST(YAML, ReadsWhatPeopleWrite) {
  const std::pair<const char *, const char *> Cases[] = {
      {"['1', \"true\", !!str 2, null, ~, ! 3]",
       "[!str '1', !str 'true', !str '2', !nil '', !nil '', !str '3']"},
      {"[!!int '1', !!float 1, !!bool yes, !!null '', .inf, !!float -.Inf, "
       ".nan]",
       "[1, 1.000000e+00, true, !nil '', INF, -INF, nan]"},
      {"? a: 1\n: 2", "{? {a: 1}: 2}"},
      {"[010, 0x10, 0b11, -0x10, +1, yes, 1_000]",
       "[8, 16, 3, -16, 1.000000e+00, yes, '1_000']"},
      {"{null: 1, '2': 2, \"-3\": 3, '-4': 4}",
       "{-4: 4, !str '-3': 3, !str '2': 2, 'null': 1}"},
      {"a:\nb: 1", "{a: !nil '', b: 1}"},
      {"-\n-\n- 1\n-\n  - 2\n-", "[!nil '', !nil '', 1, [2], !nil '']"},
      {"a:\n- -\n  - 1\n- 2", "{a: [[!nil '', 1], 2]}"},
      {"- |-\n  12\n- >\n  a\n  b\n", "[!str '12', \"a b\\n\"]"},
      {"a:\n- 1\n-\n-\nb:\n-\nc: 2",
       "{a: [1, !nil '', !nil ''], b: [!nil ''], c: 2}"},
      {"a: &x\n-\nb: *x", "{a: [!nil ''], b: [!nil '']}"},
      {"- &x 1\n- [&x , *x]\n- !!str", "[1, [!nil '', !nil ''], !str '']"},
      {"? a\n? b # c\n", "{a: !nil '', b: !nil ''}"},
      {"{\na: &x {\nb: 1},\nc:\n2, d}", "{a: {b: 1}, c: 2, d: !nil ''}"},
      {"- !!binary |\n  AP\n  9B\n", "[!!binary 'AP9B']"},
      {"a: &x [1, &y 2]\nb: *x\nc: *y", "{a: [1, 2], b: [1, 2], c: 2}"},
      {"# note\n%YAML 1.2\n--- !!map\na: 1 # one\n...\n# end\n", "{a: 1}"},
      {"\xef\xbb\xbf\r\na: 1  \r\n\r\nb: |\r\n  x\r\n  y\r\n...\r\n",
       "{a: 1, b: \"x\\ny\\n\"}"}};
  for (auto [Text, Value] : Cases)
    EXPECT_EQ(show(parse(Text)), Value) << Text;
}

TEST(YAML, ReadsBlockScalars) {
  const std::pair<std::string, const char *> Cases[] = {
      {">\n    x\n    y\n\n    z\n", "x y\nz\n"},
      {">\n    x\n      y\n    z\n", "x\n  y\nz\n"},
      {">-\n\n    x\n\n    \ty\n     \n    z\n\n", "\nx\n\n\ty\n \nz"},
      {">+ # a: |\r\n    x\r\n\r\n   # note\r\n\r\n", "x\n\n"},
      {"|2\n      x\n    y\n", "  x\ny\n"},
      {"!!str >-1\n     \n    x\n   y\n   z\n", "  \n x\ny z"},
      {"|\n    k: |2\n          x\n", "k: |2\n      x\n"},
      {"'x\n    k: |2\n          y'\n", "x k: |2 y"},
      {"|\n", ""}};
  for (const auto &[Text, Value] : Cases) {
    Document Doc = parse("- a: " + Text + "  b: 1\n");
    MapDocNode Map = Doc.getRoot().getArray()[0].getMap();
    EXPECT_EQ(Map["a"].toString(), Value) << Text;
    EXPECT_EQ(Map.size(), 2u) << Text;
  }
}

using MergeText = Error (Document::*)(StringRef, const MergePolicy &,
                                      const ReadOptions &);

static void checkFaults(MergeText Merge,
                        ArrayRef<std::pair<StringRef, StringRef>> Cases) {
  for (auto [Text, Start] : Cases) {
    Document Doc;
    std::string Message = messageOf((Doc.*Merge)(Text, {}, {false, "f"}));
    EXPECT_EQ(Message.substr(0, Start.size()), Start.str()) << Message;
    EXPECT_TRUE(Doc.getRoot().isEmpty());
  }
}

TEST(YAML, FaultsHaveTheirPlace) {
  checkFaults(
      &Document::mergeYAML,
      {{"# nothing\n", "f:1:1: error: expected a YAML document, found none"},
       {"1\n---\n2",
        "f:2:1: error: expected one YAML document, found a second"},
       {"a: 1\nb: {c: 1, c: 2}",
        "f:2:11: error: the map at '/b' repeats the key 'c'"},
       {"- {? a: 1}", "f:1:4: error: a '?' is supported here only if"},
       {"- {? [a]: 1}", "f:1:4: error: a '?' is supported here only if"},
       {"? {? a: 1}\n: 2", "f:1:4: error: a '?' is supported here only if"},
       {"- &x 1\n- {? *x : 1}",
        "f:2:4: error: a '?' is supported here only if"},
       {"[1, 2", "f:1:5: error: invalid YAML: Could not find closing ]"},
       {"[1]\n[2]",
        "f:2:2: error: invalid YAML: expected the end of the document"},
       {"- !what 1", "f:1:3: error: cannot read '1' as '!what': unknown tag"},
       {"!set [1]", "f:1:1: error: unknown tag '!set' on a collection"},
       {"!int x", "f:1:1: error: cannot read 'x' as '!int': invalid number"},
       {"!bool x", "f:1:1: error: cannot read 'x' as '!bool': invalid boolean"},
       {"!float x",
        "f:1:1: error: cannot read 'x' as '!float': invalid floating"},
       {"!nan 1", "f:1:1: error: cannot read '1' as '!nan': invalid NaN"},
       {"!raw x", "f:1:1: error: cannot read 'x' as '!raw': invalid base64"},
       {"!ext 128:AA==",
        "f:1:1: error: cannot read '128:AA==' as '!ext': invalid extension"},
       {"a: &x\nb: 1",
        "f:1:4: error: expected a value after the anchor or tag"},
       {"a: 1\nb",
        "f:2:1: error: invalid YAML: expected a colon after the key"},
       {"a: 1\nb\nc: 2",
        "f:2:1: error: invalid YAML: expected a colon after the key"},
       {"a: 'x' y",
        "f:1:8: error: invalid YAML: expected a colon after the key"},
       {"a:\nb", "f:2:1: error: invalid YAML: expected a key, a dash or more "
                 "indentation"},
       {"a:\n  b\n  c: 1",
        "f:2:3: error: invalid YAML: expected a colon on the line of the key"},
       {"a: 12e4567", "f:1:4: error: the number is too large for a double"},
       {"a: 123456789012345678901234567890",
        "f:1:4: error: the integer fits in neither 64 bits nor a double"},
       {"a: -", "f:1:4: error: invalid YAML: a sequence cannot start here"},
       {"a:\n-\nb: 1\n- 2",
        "f:4:3: error: invalid YAML: expected a key, found an item"},
       {"?\n-\nb: 1",
        "f:3:1: error: invalid YAML: expected an item, found a key"},
       {"[1,,2]", "f:1:4: error: invalid YAML: expected a value, found ','"},
       {"[\n-\n]", "f:2:1: error: invalid YAML: expected a value, found '-'"},
       {"a: !what", "f:1:4: error: cannot read '' as '!what': unknown tag"},
       {"a: |4\n  x\n", "f:1:5: error: invalid YAML: a line is indented less"},
       {"a:\n  |2\n  x\n",
        "f:2:4: error: an indentation indicator is supported only"},
       {"\"a\\\n\n b\"",
        "f:1:3: error: a blank line after an escaped line break"},
       {"a: caf\xe9", "f:1:7: error: expected UTF-8"},
       {R"("\\x \u12")", "f:1:6: error: expected the code of a whole Unicode"},
       {R"("\ud83d\ude00")",
        "f:1:2: error: expected the code of a whole Unicode"},
       {"&a [*a]",
        "f:1:5: error: no complete value before this has the anchor 'a'"},
       {"<<: {a: 1}",
        "f:1:1: error: the merge key of YAML 1.1 is not supported"}});
}

TEST(JSON, KeepsEveryType) {
  Document Doc;
  EXPECT_EQ(messageOf(Doc.mergeJSON(
                R"({"b": [4.0, 1e2, -0, -7, 0.1, 1e300, 18446744073709551616],
      "a": "\"\\\n\u0001\u00e9\ud83d\ude00", "1": {}, "t": [true, null, []]})")),
            "");
  std::string Text;
  raw_string_ostream OS(Text);
  EXPECT_EQ(messageOf(Doc.toJSON(OS)), "");
  EXPECT_EQ(Text, R"({
  "1": {},
  "a": "\"\\\n\u0001é😀",
  "b": [
    4.0,
    100.0,
    -0.0,
    -7,
    0.1,
    1e+300,
    18446744073709551616.0
  ],
  "t": [
    true,
    null,
    []
  ]
}
)");
}

TEST(JSON, RefusesWhatItCannotHold) {
  const std::pair<const char *, const char *> Cases[] = {
      {"{a: [1, !!binary '']}", "a binary, found at '/a/1'"},
      {"!ext 1:AA==", "an extension, found at the root"},
      {"[INF]", "an infinity, found at '/0'"},
      {"[nan]", "a NaN, found at '/0'"},
      {"[!raw /w==]", "a string that is not UTF-8, found at '/0'"},
      {"{a: {1: 2}}", "a key that is not a string (1), found at '/a'"}};
  for (auto [YAML, What] : Cases) {
    std::string Text;
    raw_string_ostream OS(Text);
    EXPECT_EQ(messageOf(parse(YAML).toJSON(OS)),
              "JSON cannot hold " + std::string(What) +
                  "; YAML and MessagePack can");
    EXPECT_EQ(Text, "");
  }
}

TEST(JSON, FaultsHaveTheirPlace) {
  checkFaults(
      &Document::mergeJSON,
      {{" ", "f:1:1: error: expected a JSON value, found none"},
       {"{}\n 1", "f:2:2: error: expected the end of the input, found more"},
       {"[[], {\"a\": [],\n \"a\": 2}]",
        "f:2:2: error: the map at '/1' repeats the key 'a'"},
       {"[1, 2", "f:1:6: error: invalid JSON: missing a comma or ']' after an "
                 "array element; found the end of the input"},
       {"[1, x]", "f:1:5: error: invalid JSON: invalid value; found 'x]'"},
       {"[1,]", "f:1:4: error: invalid JSON"},
       {"{\"a\": 1,5}", "f:1:8: error: found a decimal comma"},
       {"[18446744073709551617]",
        "f:1:2: error: the integer fits in neither 64 bits nor a double"},
       {"[1.8e308]", "f:1:2: error: the number is too large for a double"},
       {"[\"\xff\"]", "f:1:2: error: the string is not valid Unicode"},
       {"[\"\\udc00\"]", "f:1:2: error: the string is not valid Unicode"}});
}

namespace {
/// Writes values made of whatever has a meaning in YAML. Keys often repeat.
struct AwkwardValues {
  std::mt19937_64 Random{3};

  std::string makeString() {
    static constexpr StringLiteral Pieces[] = {
        "a",
        "b",
        "1",
        "0x",
        "-",
        "+",
        ".",
        "...",
        "---",
        " ",
        "\t",
        "\n",
        "\r",
        ":",
        ",",
        "#",
        "'",
        "\"",
        "\\",
        "?",
        "[",
        "}",
        "!",
        "&",
        "<<",
        "~",
        "null",
        "true",
        "inf",
        "nan",
        "e",
        "é",
        "\x7f",
        "\xc2\x85",
        "\xef\xbb\xbf",
        "\xff",
        StringLiteral::withInnerNUL("\0")};
    std::string Text(Random() % 100 == 0 ? 1015 + Random() % 15 : 0, 'k');
    for (unsigned Count = Random() % 4; Count != 0; --Count)
      Text += Pieces[Random() % std::size(Pieces)];
    return Text;
  }

  void write(Writer &Out, unsigned Depth) {
    unsigned Size = Random() % 4;
    switch (Random() % (Depth == 0 ? 10 : 20)) {
    case 0:
      return Out.writeNil();
    case 1:
      return Out.write(int64_t(Random()) >> Random() % 64);
    case 2:
      return Out.write(
          bit_cast<double>(Random() | (Size == 0 ? uint64_t(0x7ff) << 52 : 0)));
    case 3:
      return Out.write((double(Random() % 2000) - 1000) / 100);
    case 4:
      return Size < 2 ? Out.write(Size == 0)
                      : Out.writeExt(int8_t(Random()), {makeString(), ""});
    case 5:
    case 6:
    case 7:
    case 8:
    case 9:
      return Out.write(makeString());
    case 10:
    case 11:
    case 12:
      Out.writeArraySize(Size);
      for (; Size != 0; --Size)
        write(Out, Depth - 1);
      return;
    default:
      Out.writeMapSize(Size);
      for (; Size != 0; --Size) {
        write(Out, Random() % 16 == 0 ? Depth - 1 : 0);
        write(Out, Depth - 1);
      }
    }
  }

  std::string makeBlob() {
    std::string Blob;
    raw_string_ostream OS(Blob);
    Writer Out(OS);
    write(Out, 3);
    return Blob;
  }
};
} // namespace

TEST(Properties, BothPathsBlameTheSameObjectInACutBlob) {
  EXPECT_EQ(checkMerging(fromHex("8082a16192a36162639101")), "");
  std::string Blob = readSample("amdgpu/plain.msgpack");
  for (size_t Size = 0; Size < Blob.size(); Size += 7)
    ASSERT_EQ(checkMerging("\x80" + Blob.substr(0, Size)), "") << Size;
}

TEST(Properties, HoldForAwkwardAndDamagedBlobs) {
  AwkwardValues Source;
  for (unsigned Round = 0; Round != 4000; ++Round) {
    std::string Blob = Source.makeBlob();
    Blob += Source.makeBlob();
    if (Round % 4 == 0)
      Blob[Source.Random() % Blob.size()] = char(Source.Random());
    ASSERT_EQ(checkMerging(Blob), "") << toHex(Blob);
  }
}
