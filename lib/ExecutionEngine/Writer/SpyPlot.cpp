//===- SpyPlot.cpp - A picture of a tensor's structure --------------------===//
//
// The cells of one shade are one path, in which a run of cells along a row is a
// single stroke. That takes a few bytes for each cell at worst.
//
//===----------------------------------------------------------------------===//

#include "quoin/ExecutionEngine/SpyPlot.h"
#include "ExecutionEngine/Core/Dispatch.h"
#include "quoin/Support/Markup.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

/// One hue from light to dark, so that order survives any colour vision.
constexpr StringLiteral Shades[] = {"#a6cbe8", "#74aedb", "#478dc7",
                                    "#2569ad", "#124785", "#082652"};
constexpr unsigned NumShades = std::size(Shades);

/// \name The layout, in pixels
/// @{
constexpr unsigned PlotSize = 640, MinPlotSize = 40, MinCellSize = 4,
                   Left = 110, Top = 92;
/// @}

SpyPlot::Axis SpyPlot::makeAxis(unsigned Dim, unsigned Other) const {
  auto GetSize = [&](unsigned Of) -> uint64_t {
    return Of < DimSizes.size() ? DimSizes[Of] : 1;
  };
  uint64_t Size = GetSize(Dim), Last = std::max<uint64_t>(Size, 1) - 1;
  // The plot has the tensor's proportions, unless that would leave only a line.
  double Share = double(Size) / double(std::max(Last + 1, GetSize(Other)));
  unsigned Extent = std::max(MinPlotSize, unsigned(PlotSize * Share));
  uint64_t Step = Last / (Extent / MinCellSize) + 1;
  return {Dim, Size, Step, unsigned(Last / Step + 1), Extent};
}

SpyPlot::SpyPlot(ArrayRef<uint64_t> DimSizes, unsigned Down, unsigned Across)
    : DimSizes(DimSizes), Rows(makeAxis(Down, Across)),
      Columns(makeAxis(Across, Down)), Counts(Rows.Cells * Columns.Cells) {}

void SpyPlot::add(const COO &Batch) {
  assert(Batch.getDimSizes() == ArrayRef(DimSizes) && "not the plotted tensor");
  auto GetCell = [&](const Axis &Along, uint64_t Index) {
    return Along.Dim < Batch.getRank()
               ? Batch.getCoordinate(Along.Dim, Index) / Along.Step
               : 0;
  };
  for (uint64_t I = 0; I < Batch.size(); ++I)
    ++Counts[GetCell(Rows, I) * Columns.Cells + GetCell(Columns, I)];
  NumEntries += Batch.size();
}

static unsigned getShade(uint64_t Count, uint64_t Fullest) {
  if (Count == Fullest)
    return NumShades - 1;
  // The bias keeps exact powers from falling either way with the C library.
  return NumShades * std::log(double(Count)) / std::log(double(Fullest) + 0.5);
}

void SpyPlot::printCells(raw_ostream &OS, uint64_t Fullest) const {
  std::string Paths[NumShades];
  /// Where each path's last stroke ended.
  std::pair<int, int> Pens[NumShades] = {};
  for (int Row = 0; Row < int(Rows.Cells); ++Row) {
    auto GetShade = [&](int Column) {
      uint64_t Count = Counts[Row * Columns.Cells + Column];
      return Count ? std::min(getShade(Count, Fullest), NumShades - 1)
                   : NumShades;
    };
    for (int Start = 0, End = 0; Start < int(Columns.Cells); Start = End) {
      unsigned Shade = GetShade(Start);
      while (++End < int(Columns.Cells) && GetShade(End) == Shade)
        ;
      if (Shade == NumShades)
        continue;
      auto [X, Y] = std::exchange(Pens[Shade], {End, Row});
      raw_string_ostream(Paths[Shade])
          << 'm' << Start - X << ' ' << Row - Y << 'h' << End - Start;
    }
  }
  for (auto [Shade, Path] : zip_equal(Shades, Paths))
    if (!Path.empty())
      OS << "<path stroke=\"" << Shade << "\" d=\"M0 .5" << Path << "\"/>\n";
}

std::string SpyPlot::describe() const {
  std::string Text = DimSizes.size() <= 6
                         ? formatShape(DimSizes)
                         : formatv("rank {0}", DimSizes.size()).str();
  Text +=
      formatv(", {0:N} {1}", NumEntries, NumEntries == 1 ? "entry" : "entries")
          .str();
  if (DimSizes.size() > 2 || Rows.Dim != 0 || Columns.Dim != 1)
    Text += formatv("; dimension {0} down, {1} across", Rows.Dim, Columns.Dim)
                .str();
  return Text;
}

void SpyPlot::print(raw_ostream &OS, StringRef Title) const {
  unsigned Width = Columns.Extent, Height = Rows.Extent,
           Legend = Top + Height + 24;
  auto Text = [&](unsigned X, unsigned Y, StringRef Style,
                  const std::string &Content) {
    OS << formatv("<text x=\"{0}\" y=\"{1}\"{2}>{3}</text>\n", X, Y, Style,
                  escapeXML(Content));
  };
  auto Number = [](uint64_t Value) {
    return (Value < 100000000000 ? formatv("{0:N}", Value).str()
                                 : formatv("{0:e2}", double(Value)).str());
  };
  StringRef AtEnd = " text-anchor=\"end\"";

  OS << formatv("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" "
                "height=\"{1}\" "
                "viewBox=\"0 0 {0} {1}\" font-family=\"sans-serif\" "
                "font-size=\"13\" fill=\"#444\">\n",
                Left + PlotSize + 40, Legend + 56)
     << "<title>" << escapeXML(Title) << "</title>\n"
     << "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n";
  Text(Left, 32, " font-size=\"18\" font-weight=\"bold\" fill=\"#111\"",
       Title.str());
  Text(Left, 54, "", describe());
  for (const Axis *Along : {&Rows, &Columns}) {
    bool IsDown = Along == &Rows;
    if (Along->Size != 0)
      Text(IsDown ? Left - 8 : Left, IsDown ? Top + 11 : Top - 8,
           IsDown ? AtEnd : "", "1");
    if (Along->Size > 1 && IsDown)
      Text(Left - 8, Top + Height, AtEnd, Number(Along->Size));
    else if (Along->Size > 1)
      Text(Left + Width, Top - 8, Width > 120 ? AtEnd : "",
           Number(Along->Size));
  }

  uint64_t Fullest = *max_element(Counts);
  OS << formatv(
      "<svg x=\"{0}\" y=\"{1}\" width=\"{2}\" height=\"{3}\" viewBox=\"0 0 {4} "
      "{5}\" "
      "preserveAspectRatio=\"none\" shape-rendering=\"crispEdges\">\n",
      Left, Top, Width, Height, Columns.Cells, Rows.Cells);
  printCells(OS, Fullest);
  OS << formatv("</svg>\n<rect x=\"{0}\" y=\"{1}\" width=\"{2}\" "
                "height=\"{3}\" fill=\"none\" stroke=\"#888\"/>\n",
                Left - 0.5, Top - 0.5, Width + 1, Height + 1);

  if (Fullest > 1) {
    constexpr unsigned Swatch = 32;
    for (auto [Index, Shade] : enumerate(Shades))
      OS << formatv("<rect x=\"{0}\" y=\"{1}\" width=\"{2}\" height=\"14\" "
                    "fill=\"{3}\"/>\n",
                    Left + Index * Swatch, Legend, Swatch, Shade);
    Text(Left, Legend + 30, "", "1");
    Text(Left + NumShades * Swatch, Legend + 30, AtEnd, Number(Fullest));
    Text(Left + NumShades * Swatch + 14, Legend + 12, "",
         formatv("entries in a cell of {0} x {1}, log scale", Number(Rows.Step),
                 Number(Columns.Step)));
  }
  OS << "</svg>\n";
}
