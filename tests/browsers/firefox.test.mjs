import { testSiteIn } from "./suite.mjs";
import { firefox } from "./webdriver.mjs";

testSiteIn("Firefox", firefox());
