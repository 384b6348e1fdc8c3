import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { condaProgram } from "@episodekit/testkit";

interface Store {
  endpoint: string;
  accessKeyId: string;
  secretAccessKey: string;
}

/** The rows of a query that DuckDB runs against a store in place. It downloads no extension. */
export async function queryBucket({ endpoint, accessKeyId, secretAccessKey }: Store, sql: string) {
  const duckdb = await condaProgram(["duckdb-cli=1.5.1", "duckdb-extension-httpfs=1.5.1"], "duckdb");
  const extensions = join(duckdb, "../../duckdb/extensions");
  const httpfs = readdirSync(extensions, { recursive: true, encoding: "utf8" }).find((file) => file.includes("httpfs"));
  const script = `
    SET autoinstall_known_extensions = false;
    LOAD '${join(extensions, String(httpfs))}';
    CREATE SECRET (TYPE s3, KEY_ID '${accessKeyId}', SECRET '${secretAccessKey}', REGION 'us-east-1',
      ENDPOINT '${new URL(endpoint).host}', URL_STYLE 'path', USE_SSL false);
    ${sql}`;
  // conda-forge builds the extension itself, so it lacks DuckDB's signature.
  const args = ["-unsigned", "-bail", "-jsonlines", "-c", script];
  const { stdout } = await promisify(execFile)(duckdb, args, { env: { HOME: process.env.HOME }, maxBuffer: 2 ** 28 });
  const [_secret, ...rows] = stdout.split("\n").filter(Boolean);
  return rows.map((line) => JSON.parse(line));
}
