// Runs a Python file in Pyodide: node pyodide.mjs PYODIDE_FOLDER PACKAGES_FOLDER FILE
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, packages, file] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONPATH: "/packages" } });
pyodide.mountNodeFS("/packages", packages);
try {
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  pyodide.runPython(readFileSync(file, "utf8"));
} catch (error) {
  console.error(error.message); // Node itself would print all of Pyodide's source
  process.exit(1);
}
