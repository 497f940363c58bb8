#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/io/table.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Units, LengthsAreReadWithTheirUnit) {
  EXPECT_DOUBLE_EQ(*parse_length("32 in"), 0.8128);
  EXPECT_DOUBLE_EQ(*parse_length("-750mm"), -0.75);
  EXPECT_DOUBLE_EQ(*parse_length(" 2 Feet "), 0.6096);
  for (const char* unclear : {"32", "in", "1,5 m", "5 ft 3 cm", "nan m", "3 yd"})
    EXPECT_FALSE(parse_length(unclear)) << unclear;
}

TEST(Text, PatternsMatchWholeNames) {
  EXPECT_TRUE(matches_pattern("Pilot*", "PilotSeat"));
  EXPECT_TRUE(matches_pattern("*a*b?", "xaabbc"));
  EXPECT_FALSE(matches_pattern("Pilot", "PilotSeat"));
  EXPECT_FALSE(matches_pattern("*Seat", "SeatRail"));
}

TEST(Text, WindowsEncodingsBecomeUtf8) {
  using namespace std::string_view_literals;
  EXPECT_EQ(decode_text("M\xE9tis \x80"), "Métis €");
  EXPECT_EQ(decode_text("\xEF\xBB\xBFMétis"), "Métis");
  EXPECT_EQ(decode_text("\xFF\xFEM\0\xE9\0\x3D\xD8\x00\xDE"sv), "Mé😀");
  EXPECT_EQ(decode_text("\xFE\xFF\0M\0\xE9"sv), "Mé");
}

/// The text as it is saved in each encoding that the manual names.
std::vector<std::string> in_every_encoding(std::u16string_view text, const std::string& utf8) {
  const std::map<char16_t, char> beyond_latin_1{{u'€', '\x80'}, {u'’', '\x92'}, {u'œ', '\x9C'}};
  std::string windows;
  std::string little;
  std::string big;
  for (const char16_t unit : text) {
    const auto low = static_cast<char>(unit % 256);
    const auto high = static_cast<char>(unit / 256);
    windows += high == 0 ? low : beyond_latin_1.at(unit);
    little += {low, high};
    big += {high, low};
  }
  return {utf8, "\xEF\xBB\xBF" + utf8, windows, little, "\xFF\xFE" + little, big, "\xFE\xFF" + big};
}

TEST(Text, AShortTableOrStudyKeepsItsOneAccentInEveryEncoding) {
  const std::map<std::u16string, std::string> names{
      {u"Siège", "Siège"}, {u"Höhe", "Höhe"}, {u"Señal", "Señal"}, {u"Århus", "Århus"},     {u"Cœur", "Cœur"},
      {u"30°", "30°"},     {u"5 €", "5 €"},   {u"Café", "Café"},   {u"Pilot’s", "Pilot’s"}, {u"Seat", "Seat"}};
  for (const auto& [wide, name] : names) {
    for (const std::string& bytes : in_every_encoding(wide, name)) EXPECT_EQ(decode_text(bytes), name);
    for (const std::string& bytes :
         in_every_encoding(u"x,name\r\n1," + wide + u"\r\n", "x,name\r\n1," + name + "\r\n")) {
      const Table table = must(parse_table(bytes, "f", [](std::string_view column) { return column == "x"; }));
      EXPECT_THAT(table.rows.at(0).cells, ElementsAre("1", name));
    }
    for (const std::string& bytes : in_every_encoding(u"{\"" + wide + u"\": 1}", "{\"" + name + "\": 1}"))
      EXPECT_NE(must(parse_json(bytes, "f")).find(name), nullptr) << name;
  }
}

TEST(Text, NamesAreReadInTheCodePageThatIsStated) {
  EXPECT_EQ(decode_text("\xD0\xF3\xEB\xFC", "cp1251"), "Руль");
  EXPECT_EQ(decode_text("\xD7\xF9\xD2\xCE", "gbk"), "座椅");
  EXPECT_EQ(decode_text("\x8D\xC0\x90\xC8", "shift_jis"), "座席");
  EXPECT_FALSE(is_unicode("Caf\xE9"));
  EXPECT_TRUE(is_unicode("Café"));
  EXPECT_EQ(decode_text({}), "");
}

TEST(Json, ValuesKnowTheirLines) {
  const Json json = must(parse_json("// note\r\n{\"a\": 1\r\n, /* two\r\nlines */ \"b\": [2,\r\n3]}", "f"));
  EXPECT_EQ(json.find("a")->line, 2);
  EXPECT_EQ(json.find("b")->items[1].line, 5);
}

TEST(Json, FaultsNameTheLineAndTheCause) {
  EXPECT_EQ(refusal(parse_json("{\"a\": 1,\n\"a\": 2}", "f")), "f: line 2: the key \"a\" is given twice");
  EXPECT_THAT(refusal(parse_json("{\"a\":\n[1,", "f")), HasSubstr("line 2: the file ends in the middle"));
  EXPECT_THAT(refusal(parse_json("[1,\n]", "f")), HasSubstr("comma before the closing bracket"));
  EXPECT_THAT(refusal(parse_json(R"(["cad\model.obj"])", "f")), HasSubstr("backslash"));
  EXPECT_THAT(refusal(parse_json(std::string(100'000, '['), "f")), HasSubstr("nested more than 64"));
  EXPECT_THAT(refusal(parse_json("[1e999]", "f")), HasSubstr("overflow"));
}

TEST(Json, WhatIsWrittenReadsBack) {
  const std::string text =
      format_json(Json::object({{"a\"b", "line\nbreak"}, {"n", Json::array({0.1, -0.0, Json()})}}));
  EXPECT_EQ(format_json(must(parse_json(text, "f"))), text);
  EXPECT_EQ(must(parse_json(text, "f")).find("a\"b")->text, "line\nbreak");
  EXPECT_FALSE(has_json_comments(R"({"file": "a//b\"/"})"));
  EXPECT_TRUE(has_json_comments("{} // why"));
}

Result<Table> table_of(std::string_view text) {
  return parse_table(text, "t.csv", [](std::string_view name) { return name == "x" || name == "y"; });
}

TEST(Table, ReadsAsSpreadsheetsSave) {
  const Table table = must(table_of("My survey\r\n\r\nid;x;y;\r\n\"a;\"\"b\"\"\";1,5;2\r\n;;;\r\nc;3\r\n"));
  EXPECT_THAT(table.header, ElementsAre("id", "x", "y"));
  ASSERT_EQ(table.rows.size(), 2);
  EXPECT_THAT(table.rows[0].cells, ElementsAre("a;\"b\"", "1,5", "2"));
  EXPECT_EQ(table.number(table.rows[0].cells[1]), 1.5);
  EXPECT_EQ(table.rows[1].line, 6);
}

TEST(Table, RefusesWhatItWouldMisread) {
  EXPECT_THAT(refusal(table_of("x,y\n1,5,2\n")), HasSubstr("line 2: 3 cells"));
  EXPECT_THAT(refusal(table_of("x,y\n1,2\n3")), HasSubstr("line 3: the file is cut off"));
  EXPECT_THAT(refusal(table_of("x,y\n\"1,2\n3,4\n")), HasSubstr("never closed"));
  EXPECT_EQ(must(table_of("x,y\n#DIV/0!,2\n# a note\n3,4\n")).rows.size(), 2U);
}

TEST(Table, WrittenTextStaysText) {
  EXPECT_EQ(csv_cell("pilot"), "pilot");
  EXPECT_EQ(csv_cell("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(csv_cell("=1+1"), "\"'=1+1\"");
}

TEST(Files, AFailedWriteSaysWhyAndLeavesTheOldFile) {
  const Scratch scratch;
  scratch.write("a", "old");
  EXPECT_THAT(refusal(write_file(scratch / "a/b", "new")), HasSubstr("cannot be written"));
  EXPECT_EQ(scratch.read("a"), "old");
}

}  // namespace
}  // namespace crewfit
