// Builds dist/, which is committed so that the Go programs embed it without Node.
import { cpSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";

rmSync("dist", { recursive: true, force: true });
buildSync({
  entryPoints: { "app/app": "src/app.tsx", "report/report": "src/report.tsx" },
  outdir: "dist",
  bundle: true,
  minify: true,
  target: "es2022",
});
for (const file of ["index.html", "icon.svg"]) cpSync(`src/${file}`, `dist/app/${file}`);
