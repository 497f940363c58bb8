#include <QDesktopServices>
#include <QTextBrowser>

#include "tests/window/driver.h"

namespace crewfit {
namespace {

TEST_F(Window, F1OpensTheManualAtThePageInHand) {
  QTextBrowser browser;
  QDesktopServices::setUrlHandler("file", &browser, "setSource");
  const auto title_after_f1 = [&] {
    press("F1");
    return browser.documentTitle().toStdString();
  };
  open_example();
  EXPECT_THAT(title_after_f1(), testing::HasSubstr("Crewfit"));
  click_row("checks", "landing gear");
  EXPECT_THAT(title_after_f1(), testing::HasSubstr("How reach is judged"));
  click_row("checks", "headroom");
  EXPECT_THAT(title_after_f1(), testing::HasSubstr("Vision and clearance"));
  press("Ctrl+J");
  find("Across").setFocus();
  QTest::keyClick(&find("Across"), Qt::Key_F1);
  EXPECT_THAT(browser.documentTitle().toStdString(), testing::HasSubstr("The fit trial"));
  QDesktopServices::unsetUrlHandler("file");
}

}  // namespace
}  // namespace crewfit
