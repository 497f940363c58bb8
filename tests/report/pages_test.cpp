#include <gmock/gmock.h>

#include <regex>

#include "core/io/files.h"
#include "report/pages/page_parts.h"
#include "report/pages/score_report.h"
#include "report/pages/templates.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Pages, ANameInARequirementStaysText) {
  const StudyRun run = must(run_keys(R"(
      "objects": [{"name": "panel", "sphere": 0.02, "position": [2, 0, 1.6], "sites": [{"name": "<i>", "position": [-0.1, 0, 0]}]}],
      "crew": [{"name": "a"}], "checks": [{"name": "c", "reach": [0.4, -0.2, 1.3], "seeing": "panel.<i>"}])"));
  const PictureMaker no_picture = [](const PictureRequest& /*request*/) { return Error{.what = "no <i> here"}; };
  for (const std::string& page : {render_template("report.html", report_values(run, Units::millimetres, no_picture)),
                                  format_comparison({run, no_picture}, {run, no_picture}, Units::millimetres)})
    EXPECT_THAT(page, AllOf(HasSubstr("seeing panel.&lt;i&gt;"), HasSubstr("No picture: no &lt;i&gt; here"),
                            Not(HasSubstr("<i>")), testing::EndsWith("</html>")));
}

TEST(Pages, AValueIsNeverTakenForATemplate) {
  EXPECT_EQ(render_template("tooltip.html", Json::object({{"text", "{{>head.html}} & \"é\""}})),
            "<p>{{&gt;head.html}} &amp; &quot;é&quot;</p>");
}

TEST(Pages, ATableShowsZeroAndSpansARemark) {
  EXPECT_THAT(render_template("table.html", table_values({"Check", "Fail"}, {{"knob", 0}, {"too far"}}, "tn")),
              AllOf(HasSubstr(R"(<tr><td>knob</td><td class="number" align="right">0</td></tr>)"),
                    HasSubstr(R"(<tr class="why"><td colspan="2">too far</td></tr>)")));
}

TEST(Pages, NoTemplateInsertsRawTextOrNamesAMissingPartial) {
  const Path folder = source_folder() / "data/templates";
  const std::regex partial(R"(\{\{>([^}]*)\}\})");
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string text = must(read_file(entry.path(), 100'000));
    EXPECT_THAT(text, AllOf(Not(HasSubstr("{{{")), Not(HasSubstr("{{&")))) << entry;
    for (std::sregex_iterator match(text.begin(), text.end(), partial); match != std::sregex_iterator(); ++match)
      EXPECT_TRUE(std::filesystem::exists(folder / match->str(1))) << entry << ": " << match->str(1);
  }
}

}  // namespace
}  // namespace crewfit
