// WebKitGTK, which has Safari's engine. It has no headless mode, so it gets a screen of its own.
import { onPath, requireProgram } from "../../scripts/programs.mjs";
import { testSiteIn } from "../browsers/suite.mjs";

const isInstalled = () => ["WebKitWebDriver", "xvfb-run", "xauth"].every((name) => onPath(name)) || undefined;
requireProgram(isInstalled, "webkit2gtk-driver xvfb xauth", "This test needs WebKitGTK's driver and Xvfb.");

testSiteIn("WebKit", {
  command: () => ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24", "WebKitWebDriver"],
  capabilities: {},
});
