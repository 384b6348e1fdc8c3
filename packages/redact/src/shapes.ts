import { charTable, runStart } from "./candidates.ts";
import { isIntroducedAsKey } from "./lead-ins.ts";
import type { Span } from "./spans.ts";
import { isRandom } from "./values.ts";

const ALNUM = "[A-Za-z0-9]";
const URL_SAFE = String.raw`[\w-]`;

/** Keys that their issuers mark with a prefix. Lengths are lower bounds, since issuers lengthen their keys. */
const SHAPES = Object.values({
  "OpenAI, Anthropic, OpenRouter, DeepSeek and others": `sk-${URL_SAFE}{20,}`,
  "Prime Intellect": `pit_${ALNUM}{20,}`,
  "Hugging Face": `(?:hf|api_org)_${ALNUM}{24,}`,
  "Groq, Replicate, Fireworks, Cerebras, E2B": `(?:gsk_|r8_|fw_|csk-|e2b_)${ALNUM}{22,}`,
  "xAI, Perplexity, NVIDIA, Tavily": `(?:xai|pplx|nvapi|tvly)-${URL_SAFE}{24,}`,
  "Weights & Biases, LangSmith, Together, Pinecone": `(?:wandb_v1|lsv2_(?:pt|sk)|tgp_v1|pcsk)_${URL_SAFE}{24,}`,
  GitHub: String.raw`gh[pousr]_${ALNUM}{20,}|github_pat_\w{22,}`,
  GitLab: `gl(?:pat|ptt|rt|dt)-${URL_SAFE}{20,}`,
  "npm, PyPI, Docker": `npm_${ALNUM}{30,}|pypi-AgE${URL_SAFE}{30,}|dckr_pat_${URL_SAFE}{20,}`,
  AWS: `(?:AKIA|ASIA)[A-Z0-9]{16}(?!${ALNUM})`,
  Google: String.raw`AIza${URL_SAFE}{30,}|ya29\.${URL_SAFE}{20,}|GOCSPX-${URL_SAFE}{20,}`,
  Slack: `(?:xox[abeprs]|xapp)-${URL_SAFE}{16,}`,
  Stripe: `[sr]k_(?:live|test)_${ALNUM}{16,}|whsec_${ALNUM}{24,}`,
  SendGrid: String.raw`SG\.${URL_SAFE}{20,24}\.${URL_SAFE}{30,}`,
  "Databricks, DigitalOcean, Shopify": "(?:dapi|do[opr]_v1_|shp(?:at|ca|pa|ss)_)[a-f0-9]{32,}",
  "Vault, Linear, Tailscale, age": String.raw`(?:hvs\.|lin_api_|tskey-|AGE-SECRET-KEY-1)${URL_SAFE}{24,}`,
  "Notion, Postman, Grafana, Sentry, Supabase, Atlassian": `(?:ntn_|PMAK-|gl(?:sa|c)_|sntry[su]_|sbp_|ATATT3)${URL_SAFE}{30,}`,
  "JSON Web Tokens": String.raw`eyJ${URL_SAFE}{8,512}\.eyJ${URL_SAFE}{4,}\.${URL_SAFE}{8,}`,
});

/** What ends in a letter or digit and is no part of the next word: `\n`, `\u0022`, `%3D`, a terminal's colour. */
export const ESCAPE = String.raw`\\[nrt]|\\u[\da-fA-F]{4}|%[\dA-F]{2}|\[[\d;]{1,12}m`;

// `{20}` and `*` rather than `{20,}`, for which the engine keeps a stack that a long text overflows.
const SHAPE = new RegExp(
  `(?<=^|[^\\w-]|${ESCAPE})(?:${SHAPES.join("|").replace(/(\[[^\]]+\]|\\w)\{(\d+),\}/g, "$1{$2}$1*")})`,
  "g",
);
/** The body runs to the next dashes. It may be cut short, and its line ends may be escaped. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----(?:[\s\\nr]{1,16}Proc-Type:.{0,32}[\s\\nr]{1,16}DEK-Info: [\w,-]{1,80})?[A-Za-z\d+/=\s\\]*(-----END [A-Z ]{0,32}-----)?/g;

/** Every key has this many letters, digits, dots, dashes and underscores in a row. */
const MIN_RUN = 20;
const LEAD_IN_LENGTH = 64;
const IN_RUN = charTable(/[\w.-]/);

/** `sk-learn-compatible-estimators` and `ghp_xxxxxxxx…` have the shape, and are no keys. */
function isKey(match: string): boolean {
  const start = match.slice(0, 200);
  if (/EXAMPLE$/.test(start) || (/x{8}|X{8}|your|YOUR/.test(start) && !isRandom(start))) return false;
  return (
    /[A-Za-z\d]{16}|\d{5}/.test(start) || (/[A-Z].*[A-Z]/.test(start.slice(4)) && /\d|[A-Z][a-z]?[A-Z]/.test(start))
  );
}

/** Keys of well-known shapes, and private keys. */
export function findShapes(text: string, spans: Span[]): void {
  // Looking backwards from where a run would have to end skips most of a text.
  for (let end = MIN_RUN; end <= text.length; ) {
    const start = runStart(IN_RUN, text, end, MIN_RUN);
    if (end - start === MIN_RUN) {
      while (end < text.length && IN_RUN[text.charCodeAt(end)] === 1) end++;
      findInRun(text, start, end, spans);
      end += MIN_RUN + 1;
    } else end = start + MIN_RUN;
  }
  if (text.includes("-----BEGIN")) findPrivateKeys(text, spans);
}

function findInRun(text: string, start: number, end: number, spans: Span[]): void {
  const offset = Math.max(0, start - LEAD_IN_LENGTH);
  const part = text.slice(offset, end);
  SHAPE.lastIndex = start - offset;
  for (let match = SHAPE.exec(part); match; match = SHAPE.exec(part)) {
    if (isKey(match[0])) spans.push({ start: offset + match.index, end: offset + SHAPE.lastIndex, kind: "key" });
  }
  // A key in base64 may go on after the run.
  const word = (text.slice(start, end) + (/^[\w+/]*=?=?/.exec(text.slice(end, end + 128))?.[0] ?? "")).replace(
    /\.$/,
    "",
  );
  const key = word.includes("+") || word.endsWith("=") ? word : word.slice(0, end - start);
  if (isIntroducedAsKey(text.slice(offset, start), key)) spans.push({ start, end: start + key.length, kind: "key" });
}

function findPrivateKeys(text: string, spans: Span[]): void {
  for (const match of text.matchAll(PRIVATE_KEY)) {
    const lastLine = Array.from(match[0].matchAll(/[A-Za-z\d+/=]{20}[A-Za-z\d+/=]*/g)).at(-1);
    if (!lastLine) continue;
    const length = match[1] ? match[0].length : lastLine.index + lastLine[0].length;
    spans.push({ start: match.index, end: match.index + length, kind: "key" });
  }
}
