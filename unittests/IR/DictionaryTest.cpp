//===- DictionaryTest.cpp - Sorting and duplicates ------------------------===//
//
// Each function is run on every size of list that takes another path.
//
//===----------------------------------------------------------------------===//

#include "IR/TextFixture.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;

namespace {

class Dictionaries : public TextFixture {
protected:
  using List = SmallVector<NamedAttribute>;

  /// Returns an entry for each word, with its place as the value.
  List make(StringRef Names) {
    SmallVector<StringRef> Words;
    SplitString(Names, Words);
    List Entries;
    for (StringRef Word : Words)
      Entries.emplace_back(Word, attr(utostr(Entries.size())));
    return Entries;
  }
  static std::string names(ArrayRef<NamedAttribute> Entries) {
    return join(
        map_range(Entries, [](auto E) { return E.getName().getValue(); }), " ");
  }
};

struct Case {
  const char *Names, *Sorted, *Duplicate;
};
constexpr Case Cases[] = {
    {"", "", ""},
    {"a", "a", ""},
    {"a b", "a b", ""},
    {"b a", "a b", ""},
    {"a a", "a a", "a"},
    {"a b c d", "a b c d", ""},
    {"a b b c", "a b b c", "b"},
    {"c z a z c", "a c c z z", "c"},
    {"\xFF a B ab", "B a ab \xFF", ""},
    {"long_prefix_b long_pre long_prefix_a",
     "long_pre long_prefix_a long_prefix_b", ""},
    {"a b c d e f g h i j k l m n o p q r",
     "a b c d e f g h i j k l m n o p q r", ""},
    {"r q p o n m l k j i h g f e d c b a k",
     "a b c d e f g h i j k k l m n o p q r", "k"},
};

TEST_F(Dictionaries, SortSaysWhetherItHadTo) {
  for (const Case &C : Cases) {
    List Entries = make(C.Names), Copy;
    bool Differs = StringRef(C.Names) != C.Sorted;
    EXPECT_EQ(DictionaryAttr::sort(Entries, Copy), Differs) << C.Names;
    EXPECT_EQ(names(Copy), C.Sorted);
    EXPECT_EQ(DictionaryAttr::sortInPlace(Entries), Differs) << C.Names;
    EXPECT_TRUE(Entries == Copy) << C.Names;
  }
}

TEST_F(Dictionaries, FindDuplicateGivesTheFirstOfThePair) {
  for (const Case &C : Cases) {
    List Entries = make(C.Names);
    NamedAttrList Pending(Entries);
    Attribute First = Pending.get(C.Duplicate);
    for (std::optional<NamedAttribute> Found :
         {DictionaryAttr::findDuplicate(Entries, /*IsSorted=*/false),
          DictionaryAttr::findDuplicate(Entries, /*IsSorted=*/true),
          Pending.findDuplicate(), Pending.findDuplicate()})
      EXPECT_TRUE((Found ? Found->getValue() : Attribute()) == First)
          << C.Names;
    EXPECT_EQ(bool(First), *C.Duplicate != '\0');
    EXPECT_EQ(names(Entries), C.Sorted);
    EXPECT_EQ(names(Pending.getAttrs()), C.Sorted);
    EXPECT_TRUE(Pending.isSorted());
  }
}

TEST_F(Dictionaries, NoBuilderAcceptsANameTwice) {
  for (const Case &C : Cases) {
    std::string Fault;
    if (*C.Duplicate)
      Fault = "duplicate key '" + std::string(C.Duplicate) +
              "' in dictionary attribute";
    EXPECT_EQ(messageOf(DictionaryAttr::get(Ctx, make(C.Names))), Fault);
    EXPECT_EQ(messageOf(DictionaryAttr::getWithSorted(Ctx, make(C.Sorted))),
              Fault);
    EXPECT_EQ(messageOf(NamedAttrList(make(C.Names)).getDictionary(Ctx)),
              Fault);
    if (!Fault.empty())
      continue;
    DictionaryAttr Made = valueOf(DictionaryAttr::get(Ctx, make(C.Names)));
    EXPECT_EQ(names(Made.getValue()), C.Sorted);
    for (NamedAttribute Entry : make(C.Names))
      EXPECT_TRUE(Made.get(Entry.getName().getValue()) == Entry.getValue());
    EXPECT_FALSE(Made.contains("aa"));
  }
}

TEST_F(Dictionaries, OtherWrongEntriesAreErrors) {
  Attribute One = attr("1");
  EXPECT_EQ(messageOf(DictionaryAttr::getWithSorted(Ctx, make("b a"))),
            "expected sorted attributes, but 'b' comes before 'a'");
  for (const char *Name : {R"("")", R"("a" : i1)"})
    EXPECT_EQ(messageOf(DictionaryAttr::get(
                  Ctx, NamedAttribute(cast<StringAttr>(attr(Name)), One))),
              "expected valid attribute name");
  EXPECT_EQ(messageOf(DictionaryAttr::get(
                Ctx, NamedAttribute(StringAttr::get(Ctx, "a"), {}))),
            "attribute 'a' has no value");
}

TEST_F(Dictionaries, AListKnowsWhenItStopsBeingSorted) {
  NamedAttrList Entries(cast<DictionaryAttr>(attr("{b = 1, d = 2}")));
  EXPECT_FALSE(Entries.set("c", attr("3")));
  EXPECT_EQ(Entries.set("b", attr("4")).str(), "1 : i64");
  Entries.append("e", attr("unit"));
  EXPECT_TRUE(Entries.isSorted());
  Entries.append("a", attr("unit"));
  EXPECT_FALSE(Entries.isSorted());
  EXPECT_EQ(Entries.erase("d").str(), "2 : i64");
  EXPECT_FALSE(Entries.erase("d"));
  EXPECT_TRUE(valueOf(Entries.getDictionary(Ctx)) ==
              attr("{e, a, c = 3, b = 4}"));
}

TEST_F(Dictionaries, TheParserPointsAtTheSecondKey) {
  EXPECT_EQ(messageOf(parseAttribute(Ctx, "{a, a}")),
            "<string>:1:5: error: duplicate key 'a' in dictionary attribute");
  std::string Text = "{", Ascending = "{";
  for (int I = 60; I <= 99; ++I)
    Ascending += "k" + utostr(I) + ",";
  for (int I = 99; I >= 60; --I)
    Text += "k" + utostr(I) + ",";
  for (const std::string &Start : {Text, Ascending})
    for (std::string Key : {"k99", "k84", "k83", "k60"})
      EXPECT_EQ(messageOf(parseAttribute(Ctx, Start + Key + "}")),
                "<string>:1:162: error: duplicate key '" + Key +
                    "' in dictionary attribute");
}

} // namespace
