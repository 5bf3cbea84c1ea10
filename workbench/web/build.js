// Builds dist/, which is committed so that the Go programs embed it without Node.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

rmSync("dist", { recursive: true, force: true });
const { metafile } = buildSync({
  entryPoints: { "app/app": "src/app.tsx", "report/report": "src/report.tsx" },
  outdir: "dist",
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2022",
});
for (const file of ["index.html", "icon.svg"]) cpSync(`src/${file}`, `dist/app/${file}`);

// Minifying drops the libraries' notices, which must go wherever the bundle does.
const sources = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
const libraries = new Set(sources.filter((path) => path.startsWith("node_modules/")).map((path) => path.split("/")[1]));
const notices = [...libraries].sort().map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`)}`);
writeFileSync("dist/LICENSES.txt", notices.join("\n----\n\n"));
