// Prints each error that Khronos's validator finds in the named files.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

for (const path of process.argv.slice(2)) {
  validateBytes(new Uint8Array(readFileSync(path))).then((report) => {
    for (const { severity, code, pointer, message } of report.issues.messages) {
      if (severity === 0) console.log(`${path} ${pointer}: ${code}: ${message}`);
    }
  });
}
