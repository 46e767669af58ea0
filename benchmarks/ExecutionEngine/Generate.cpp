//===- Generate.cpp - Seeded tensor files ---------------------------------===//
//
// Usage: quoin-sparse-generate OUT VALUES ORDER COUNT SIZE...
//
// VALUES is digits17, shortest, short, integer or pattern. ORDER is rows,
// columns, reversed or shuffled. No two entries have the same coordinates. The
// text comes from the C and C++ libraries, so it owes nothing to Quoin's
// writer.
//
//===----------------------------------------------------------------------===//

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <random>
#include <string>
#include <tuple>

using Entry = std::array<uint32_t, 4>;

static void printValue(FILE *Out, const std::string &Values,
                       std::mt19937_64 &Random) {
  double Real = double(Random() >> 11) * 0x1p-52 - 1;
  if (Values == "digits17") {
    std::fprintf(Out, " %.17g", Real * 100);
  } else if (Values == "shortest") {
    char Text[32];
    char *End = std::to_chars(Text, std::end(Text), Real * 100,
                              std::chars_format::scientific)
                    .ptr;
    std::fprintf(Out, " %.*s", int(End - Text), Text);
  } else if (Values == "short") {
    std::fprintf(Out, " %.3g", Real * 10);
  } else if (Values == "integer") {
    std::fprintf(Out, " %u", 1 + unsigned(Random() % (1 << Random() % 10)));
  }
}

int main(int Argc, char **Argv) {
  FILE *Out = Argc > 5 && Argc < 10 ? std::fopen(Argv[1], "w") : nullptr;
  if (!Out)
    return 1;
  std::string Values = Argv[2], Order = Argv[3];
  size_t Count = std::stoul(Argv[4]);
  std::vector<uint32_t> Sizes;
  for (int I = 5; I < Argc; ++I)
    Sizes.push_back(std::stoul(Argv[I]));

  std::mt19937_64 Random(1);
  std::vector<Entry> Entries;
  while (Entries.size() < Count) {
    size_t Sorted = Entries.size();
    Entries.resize(Count);
    for (size_t I = Sorted; I < Count; ++I)
      for (size_t Dim = 0; Dim < Sizes.size(); ++Dim)
        Entries[I][Dim] = 1 + Random() % Sizes[Dim];
    std::sort(Entries.begin() + Sorted, Entries.end());
    std::inplace_merge(Entries.begin(), Entries.begin() + Sorted,
                       Entries.end());
    Entries.erase(std::unique(Entries.begin(), Entries.end()), Entries.end());
  }
  if (Order == "columns")
    std::sort(Entries.begin(), Entries.end(),
              [](const Entry &A, const Entry &B) {
                return std::tie(A[1], A) < std::tie(B[1], B);
              });
  else if (Order == "reversed")
    std::reverse(Entries.begin(), Entries.end());
  else if (Order == "shuffled")
    std::shuffle(Entries.begin(), Entries.end(), Random);

  if (Sizes.size() == 2) {
    std::fprintf(
        Out, "%%%%MatrixMarket matrix coordinate %s general\n%u %u %zu\n",
        Values == "integer" || Values == "pattern" ? Values.c_str() : "real",
        Sizes[0], Sizes[1], Count);
  } else {
    std::fprintf(Out, "%zu %zu\n", Sizes.size(), Count);
    for (size_t Dim = 0; Dim < Sizes.size(); ++Dim)
      std::fprintf(Out, "%u%c", Sizes[Dim],
                   Dim + 1 < Sizes.size() ? ' ' : '\n');
  }
  for (const Entry &Where : Entries) {
    for (size_t Dim = 0; Dim < Sizes.size(); ++Dim)
      std::fprintf(Out, Dim ? " %u" : "%u", Where[Dim]);
    printValue(Out, Values, Random);
    std::fputc('\n', Out);
  }
  return std::fclose(Out) != 0;
}
