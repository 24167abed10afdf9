import { chromium } from "playwright-core";
import { findChromium } from "./programs.mjs";

export const launchChromium = () => chromium.launch({ executablePath: findChromium() });
