import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { stringifyEpisode } from "@episodekit/schema";
import { fixture } from "@episodekit/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findRuns, readAt } from "../src/index.ts";
import { file, jsonl, line, read, SEEK_TABLE, stream, utf16, zstdFrame } from "./helpers.ts";

const IDS = ["a", "b", "c"];
const lines = IDS.map((id) => line(id));
const values = lines.map((text) => JSON.parse(text));
const text = jsonl(...IDS);
const pretty = (value, indent: number | string = 2) => JSON.stringify(value, null, indent);
const page = (samples) => ({ run_id: "r", samples, total: 3, page: 1 });

const FORMS = {
  "JSON Lines": text,
  "no last line end": text.trimEnd(),
  "CRLF, a BOM and blank lines": `\ufeff\r\n${lines.join("\r\n \t\r\n")}\r\n`,
  "CR alone": `${lines.join("\r")}\r`,
  "indented lines": lines.map((text, index) => `${" ".repeat(index)}${text} `).join("\n"),
  "lines that end in commas": lines.join(",\n"),
  "files joined by cat, each with a BOM": lines.map((text) => `\ufeff${text}\n`).join(""),
  "files joined by cat, with no line ends": lines.join(""),
  "an array on one line": `[${lines.join(", ")}]`,
  "an array with a record a line": `[\n${lines.join(",\n")}\n]\n`,
  "an array for each line": lines.map((text) => `[${text}]\n`).join(""),
  "a pretty-printed array": pretty(values),
  "a pretty-printed array with tabs and CRLF": pretty(values, "\t").replaceAll("\n", "\r\n"),
  "an array in Python's indent=0": pretty(values).replace(/^ +/gm, ""),
  "an array whose braces share lines": `[${values.map((value) => pretty(value)).join(", ")}]`,
  "pretty-printed records, as jq prints them": values.map((value) => pretty(value)).join("\n"),
  "records wrapped by hand": lines.map((text) => text.replace('"traces":[', '\n  "traces":[\n   ')).join("\n"),
  "a page": JSON.stringify(page(values)),
  "a pretty-printed page": pretty(page(values), 4),
  "a page for each line": values.map((value) => JSON.stringify(page([value]))).join("\n"),
  "an array of pages": pretty([page(values.slice(0, 2)), page([]), page(values.slice(2))]),
  "UTF-16 as PowerShell writes it": utf16(`\ufeff${lines.join("\r\n")}\r\n`),
  "UTF-16, big-endian": utf16(`\ufeff${text}`).swap16(),
  gzip: gzipSync(text),
  "gzip of several members, padded": Buffer.concat([...IDS.map((id) => gzipSync(jsonl(id))), Buffer.alloc(64)]),
  "gzip of UTF-16 of an array": gzipSync(utf16(`\ufeff${pretty(values)}`)),
  "gzip twice": gzipSync(gzipSync(text)),
  "zstd frames and a seek table": Buffer.concat([zstdFrame(text.slice(0, 50)), zstdFrame(text.slice(50)), SEEK_TABLE]),
  "zstd that opens with a skippable frame": Buffer.concat([SEEK_TABLE, zstdFrame(text)]),
};

describe.each(Object.entries(FORMS))("%s", (_, content) => {
  test("reads the same under a misleading name, and again by location", async () => {
    const path = file(content, "notes.csv.gz");
    let bytes = 0;
    const { episodes, problems } = await read(path, { onBytes: (count) => (bytes += count) });
    expect(problems).toEqual([]);
    expect(episodes.map((item) => item.episode)).toEqual(values);

    const [run] = await findRuns(path);
    expect(bytes).toBe(run.size);
    for (const { episode, location } of episodes) {
      expect(stringifyEpisode(await readAt(run, location))).toBe(stringifyEpisode(episode));
    }
  });

  test("reads the same however it is cut into chunks", async () => {
    const whole = await read(stream(content));
    expect(whole.ids).toEqual(IDS);
    expect((await read(stream(content, [1]))).items).toEqual(whole.items);
    const sizes = fc.array(fc.integer({ min: 1, max: 900 }), { minLength: 1 });
    const same = async (cuts) => {
      expect((await read(stream(content, cuts))).items).toEqual(whole.items);
    };
    await fc.assert(fc.asyncProperty(sizes, same), { numRuns: 4 });
  });
});

test("an item names the line on which its record starts", async () => {
  const height = pretty(values[0]).split("\n").length;
  expect((await read(file(pretty(values)))).episodes.map((item) => item.line)).toEqual([2, 2 + height, 2 + 2 * height]);
  expect((await read(file(`\n${lines.join("\r\n\r\n")}`))).episodes.map((item) => item.line)).toEqual([2, 4, 6]);
});

test.each(["", "\n \n", "\ufeff", "[]", "[\n]\n", JSON.stringify(page([]))])(
  "%j is empty, not bad",
  async (content) => {
    expect((await read(file(content))).items).toEqual([]);
  },
);

test("a record keeps its bytes", async () => {
  const spelled = line("a").replace('"info":{}', '"info":{"n":1.0,"big":18446744073709551617}');
  const { episodes } = await read(file(utf16(`\ufeff${spelled}\r\n`)));
  expect(stringifyEpisode(episodes[0].episode)).toBe(spelled);
});

test("zstd as the real compressor writes it, a byte at a time", async () => {
  const chunk = readFileSync(
    fixture("awkward-inputs/layouts/chunked-stream/monitors/file/traces/stream/00000.jsonl.zst"),
  );
  const { ids, problems } = await read(stream(chunk, [1]));
  expect([ids.length, problems]).toEqual([2, []]);
});

test.each([
  ["lines", "", "\n"],
  ["an array on one line", "[", ","],
  ["a page on one line", '{"run_id":"r","samples":[', ","],
])("endless %s give their first episodes", async (_, opening, separator) => {
  let produced = 0;
  async function* endless() {
    yield Buffer.from(opening);
    for (;;) yield Buffer.from(line(`e${produced++}`) + separator);
  }
  const stop = new AbortController();
  const onBytes = () => produced > 20 && stop.abort();
  const { ids } = await read(endless(), { signal: stop.signal, onBytes });
  expect(ids.slice(0, 15)).toEqual(Array.from({ length: 15 }, (_, index) => `e${index}`));
});
