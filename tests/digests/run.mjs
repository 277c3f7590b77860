// Runs a WebAssembly program whose one import writes a byte.
import { readFileSync } from "node:fs";

const output = [];
const host = { put: (byte) => output.push(byte) };
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
process.exitCode = instance.exports.main();
process.stdout.write(Uint8Array.from(output));
