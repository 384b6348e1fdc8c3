import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fixture, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { python } from "../python.ts";
import { readTables } from "./tables.ts";

const committed = fixture("conformance/episode-0.4.0");

test("the committed vectors are still what Python gives (`npm run vectors` writes them again)", async () => {
  const fresh = process.env.EPISODEKIT_WRITE_VECTORS ? committed : scratch();
  await python("parity/vectors.py", [fresh]);

  const names = readdirSync(fresh).sort();
  expect(readdirSync(committed).sort()).toEqual(names);
  for (const name of names.filter((name) => !name.endsWith(".parquet"))) {
    expect(readFileSync(join(committed, name), "utf8"), name).toBe(readFileSync(join(fresh, name), "utf8"));
  }
  const [was, is] = await readTables("pyarrow", ...[committed, fresh].map((dir) => join(dir, "training-rows.parquet")));
  expect(was).toEqual(is);
});
