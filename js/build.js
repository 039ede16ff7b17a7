// Bundles the front end into the Python package. With --check, fails if the bundle there is stale.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const isCheck = process.argv.includes("--check");
const licence = (name) =>
  `/*! May include ${name}.\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}*/`;

const { outputFiles = [] } = await build({
  entryPoints: { board: "src/index.tsx", lesson: "src/lesson.tsx" },
  outdir: "../src/uttt_widget/widgets/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  banner: { js: ["preact", "d3-hierarchy"].map(licence).join("\n") },
  write: !isCheck,
});

for (const file of outputFiles) {
  if (readFileSync(file.path, "utf8") !== file.text) {
    console.error(`${file.path} does not match js/src. Run "npm run build" in js/, and commit it.`);
    process.exitCode = 1;
  }
}
