// The library's answer, as a user's program gets it: `library-stats.mjs CHECKOUT PATH`.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [checkout, path] = process.argv.slice(2);
const { openDataset } = await import(pathToFileURL(join(checkout, "packages/dataset/dist/index.js")));
console.log(JSON.stringify(await (await openDataset(path)).stats()));
