import { hash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import type { Report } from "../api.ts";
import { PAGE } from "../app.ts";

/** The viewer's page as one file, whose policy lets it run its own script and load nothing. */
export async function reportHtml(report: Report): Promise<string> {
  const names = await readdir(PAGE);
  const asset = (ending: string) =>
    readFile(new URL(names.find((name) => name.endsWith(ending)) ?? ending, PAGE), "utf8");
  const [script, style, icon, licenses] = await Promise.all([
    asset(".js"),
    asset(".css"),
    asset(".svg"),
    asset(".txt"),
  ]);
  const allowed = (text: string) => `'sha256-${hash("sha256", text, "base64")}'`;
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  // With no `<` in it, no text of a record can end the element.
  const data = (id: string, value: unknown) =>
    `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>episodekit</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">
<style>${style}</style>
${data("report", report)}
${data("licenses", licenses)}
<script type="module">${script}</script>
</head>
<body></body>
</html>
`;
}
