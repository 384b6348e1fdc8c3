import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { trainingColumns } from "@episodekit/samples";
import { scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { readParquet } from "./index.ts";

test("a file past 4 GiB is refused with the limit", async () => {
  const path = join(scratch(), "sparse.parquet");
  writeFileSync(path, "PAR1");
  truncateSync(path, 2 ** 32 + 100);
  await expect(readParquet(path, trainingColumns).next()).rejects.toThrow("limit of 4 GiB");
});
