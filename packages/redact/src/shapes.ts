// Keys that give themselves away by their shape.
import { isRandom, isScrambled } from "./values.ts";

const ALNUM = "[A-Za-z0-9]";
const URL_SAFE = String.raw`[\w-]`;
const HEX = "[a-f0-9]";
const UUID = `${HEX}{8}(?:-${HEX}{4}){3}-${HEX}{12}`;

/** Keys that their issuers mark with a prefix. Lengths are lower bounds, since issuers lengthen their keys. */
const SHAPES = Object.values({
  "OpenAI, Anthropic, OpenRouter, DeepSeek and others": `sk-${URL_SAFE}{20,}`,
  "Prime Intellect": `pit_${ALNUM}{20,}`,
  "Hugging Face": `(?:hf|api_org)_${ALNUM}{24,}`,
  "Groq, Replicate, Fireworks, Cerebras, E2B, Daytona": `(?:gsk_|r8_|fw_|csk-|e2b_|dtn_)${ALNUM}{22,}`,
  "xAI, Perplexity, NVIDIA, Tavily, Jina, LlamaCloud": `(?:(?:xai|pplx|nvapi|tvly|llx)-|jina_)${URL_SAFE}{24,}`,
  "Modal, Firecrawl, Voyage, RunPod": `a[ks]-${ALNUM}{22}(?!${URL_SAFE})|fc-${HEX}{32}|pa-${URL_SAFE}{43}(?!${URL_SAFE})|rpa_${ALNUM}{40,}`,
  "Weights & Biases, LangSmith, Together, Pinecone": `(?:wandb_v1|lsv2_(?:pt|sk)|tgp_v1|pcsk)_${URL_SAFE}{24,}`,
  GitHub: String.raw`gh[pousr]_${ALNUM}{20,}|github_pat_\w{22,}`,
  GitLab: String.raw`(?:gl(?:pat|ptt|rt|dt|cbt|ft|oas|imt|agent|soat|ffct)-|GR1348941)[\w.-]{19,}${URL_SAFE}`,
  "npm, PyPI, Docker": `npm_${ALNUM}{30,}|pypi-AgE${URL_SAFE}{30,}|dckr_[op]at_${URL_SAFE}{20,}`,
  "RubyGems, Clojars, NuGet, Artifactory": `(?:rubygems_|CLOJARS_|oy2|AKCp|cmVmd)${ALNUM}{43,}`,
  "AWS, Alibaba, Tencent": `(?:(?:AKIA|ASIA|ABIA)[A-Z0-9]{16}|LTAI${ALNUM}{16,20}|AKID${ALNUM}{32})(?!${ALNUM})`,
  Google: String.raw`AIza${URL_SAFE}{30,}|ya29\.[\w.-]{19,}${URL_SAFE}|GOCSPX-${URL_SAFE}{20,}`,
  Azure: `${ALNUM}{52}JQQJ99${ALNUM}{26,}`,
  Slack: String.raw`(?:xoxe\.)?(?:xox[abcdeoprs]|xapp)-${URL_SAFE}{16,}`,
  "Discord, Facebook": String.raw`[MNO]${URL_SAFE}{23,27}\.${URL_SAFE}{6}\.${URL_SAFE}{27,}|(?<![+/])EAA[A-Z]${ALNUM}{90,}`,
  "Stripe, Square": `[sr]k_(?:live|test|prod)_${ALNUM}{16,}|whsec_${ALNUM}{24,}|(?:sq0(?:atp|csp)-${URL_SAFE}{22,}|(?<![+/])EAAA${URL_SAFE}{60}(?!${URL_SAFE}))`,
  "SendGrid, Mailgun, Mailchimp, Brevo, Twilio": String.raw`SG\.${URL_SAFE}{20,24}\.${URL_SAFE}{30,}|(?:key-|SK)${HEX}{32}(?!${ALNUM})|${HEX}{32}-us\d\d?|x(?:keysib|smtpsib)-${URL_SAFE}{64,}`,
  "Databricks, DigitalOcean, Shopify, Pulumi, Sourcegraph": String.raw`(?:dapi|do[opr]_v1_|shp(?:at|ca|pa|ss)_|pul-|sgp_(?:\w{1,16}_)?)${HEX}{32,}`,
  "Vault, Linear, Tailscale, age": String.raw`(?:hv[sbr]\.|lin_(?:api|oauth)_|tskey-|AGE-SECRET-KEY-1)${URL_SAFE}{24,}`,
  "Notion, Postman, Grafana, Sentry, Supabase": `(?:ntn_|PMAK-|gl(?:sa|c)_|sntry[su]_|sbp_)${URL_SAFE}{30,}`,
  "Heroku, Netlify, Figma, Cloudflare, CircleCI, Buildkite, SonarQube": `(?:HRKU-|nf[pcou]_|figd_|cf[au]t_|CCIPAT_|bk[ua][at]_|sq[upa]_|fo1_)${URL_SAFE}{32,}`,
  "Doppler, PlanetScale, Terraform, Dynatrace, Dropbox, Mapbox": String.raw`(?:dp\.(?:pt|st|sa|ct)\.|pscale_(?:tkn|pw|oauth)_|${ALNUM}{14}\.atlasv1\.|dt0[cs]\d\d\.|sl\.(?=[\w.-]{100})|sk\.eyJ)[\w.-]{31,}${URL_SAFE}`,
  "Airtable, HubSpot, New Relic": String.raw`pat${ALNUM}{14}\.${HEX}{64}|pat-(?:na|eu)\d-${UUID}|NR(?:AK|II|AA)-${URL_SAFE}{27,}`,
  "Aiven, Neon, Resend, 1Password": `AVNS_${URL_SAFE}{15,}|napi_${ALNUM}{40,}|re_${ALNUM}{8}_${ALNUM}{24}|A3-[A-Z0-9]{6}-[A-Z0-9-]{29,}`,
  "JSON Web Tokens": String.raw`eyJ${URL_SAFE}{8,512}\.eyJ${URL_SAFE}{4,}\.${URL_SAFE}{8,}`,
});

/** What ends in a letter or digit and is no part of the next word: `\n`, `\u0022`, `%3D`, a terminal's colour. */
export const ESCAPE = String.raw`\\[nrt]|\\u[\da-fA-F]{4}|%[\dA-F]{2}|\[[\d;]{1,12}m`;

// `{20}` and `*` rather than `{20,}`, for which the engine keeps a stack that a long text overflows.
export const SHAPE = new RegExp(
  `(?<=^|[^\\w-]|${ESCAPE})(?:${SHAPES.join("|").replace(/(\[[^\]]+\]|\\w)\{(\d+),\}/g, "$1{$2}$1*")})`,
  "g",
);

/** Keys in base64, which go on past a `+` or `/`: Amazon Bedrock's, 1Password's, Fly's, Atlassian's, and a PEM file. */
export const BASE64_SHAPE =
  /(?:ABSK|bedrock-api-key-|ops_eyJ|fm2_|ATATT3|ATCTT3|LS0tLS1CRUdJTi(?:BQUklWQVRF|BSU0EgUFJJ|BFQyBQUklW|BPUEVOU1NI))[\w+/=-]{40}[\w+/=-]*/y;

/** `sk-learn-compatible-estimators` and `ghp_xxxxxxxx…` have the shape, and are no keys. */
export function isKey(match: string): boolean {
  const start = match.slice(0, 200);
  if (/EXAMPLE$/.test(start) || (/x{8}|X{8}|your|YOUR/.test(start) && !isRandom(start))) return false;
  return (
    /[A-Za-z\d]{16}|\d{5}|-[\da-f]{12}$/.test(start) ||
    (/[A-Z].*[A-Z]/.test(start.slice(4)) && /\d|[A-Z][a-z]?[A-Z]/.test(start))
  );
}

/** The prefixes of ids, digests and keys that are meant to be public. */
const ID_PREFIX =
  /^(?:call|tool\w*|srvtoolu|mcp\w*|req\w*|res\w*|msg\w*|chat\w*|cmpl|gen|rs|fc|fp|ws|ci|ig|ctc|cntr|conv|run|step|thread|asst|file|batch|vs|ft\w*|eval\w*|sess\w*|trace|span|job|task|user|usr|org|proj|acct?|cus|evt|event|item|doc|img|blob|obj|tmp|temp|cache|build|node|tx|txn|id|uuid|sha\d*|md5|hash|pk|pub\w*|phc|cs|pi|dpl|prj|test|h1)[_-]/i;
const PREFIXED = /^((?:(?:[a-z][a-z\d]{1,11}|[A-Z][A-Z\d]{1,11})[_-]){1,3})([\w-]{20,})$/;
const KEY_PREFIX = /(?:^|[_-])(?:[a-z]{0,3}(?:sk|pat|key)|api|apikey|tok|token|secret|live)[_-]/i;

export const hasIdPrefix = (word: string): boolean => ID_PREFIX.test(word);

/** Whether a word has the shape that most issuers choose, a short prefix and a long random part, as `acme_live_…` has. */
export function isPrefixedKey(word: string): boolean {
  const [, prefix = "", body = ""] = PREFIXED.exec(word.slice(0, 256)) ?? [];
  if (!(isScrambled(body) || (isRandom(body) && /^[A-Za-z\d]{20}/.test(body))) || hasIdPrefix(word)) return false;
  const isHex = /^[\da-f]+$/i.test(body);
  if (KEY_PREFIX.test(prefix) && !(isHex && /.[_-]key[_-]/i.test(prefix))) return body.length >= 24;
  // An id that holds its time starts with `01`.
  if (body.startsWith("01") && !isHex) return false;
  if (!/^[a-z][a-z\d]{1,7}_(?:[a-z\d]{1,4}_)?$/.test(prefix)) return false;
  return isHex
    ? body.length >= 48 && prefix.length <= 5
    : body.length >= 32 && /[A-Z]/.test(body) && /[a-z]/.test(body);
}
