import { execFileSync } from "node:child_process";

/** The browser is the one that CHROMIUM names, or else the first on PATH. */
export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"], { encoding: "utf8" }).trim(),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
};
