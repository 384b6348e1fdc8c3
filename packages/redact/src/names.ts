/**
 * What the name of a field, variable, header or flag says about its value. Down to `key`, each role needs more proof
 * from the value than the one before. `ordinary` says that it is something else, and `unknown` says nothing.
 */
export type Role = "password" | "credential" | "token" | "key" | "ordinary" | "unknown";

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join("|")})`;
const ending = (pattern: string) => new RegExp(`(?:^|_)${pattern}$`);

/** `API_KEY_FILE` and `AUTH_MODE` say something about a credential, and are not one. */
const ABOUT = ending(
  anyOf(`var env file path dir sock url uri host endpoint mode type method name user username email header (?<!key_)ids?
    sha\\d* hash commit revision version digest checksum fingerprint prefix format arn region description title hint param`),
);

/** The keys of data structures and the tokens of tokenizers and paged lists. */
const NOT_A_CREDENTIAL = ending(
  `${anyOf(`partition sort range hash shard primary foreign unique row column index cache lookup group routing dedupe?
    idempotency object s3 blob storage public pub publishable host gpg answer question task example sample dataset model
    metric reward prompt input output config state issue project translation eos bos eot pad unk sep cls mask stop start
    end special image video audio think page next continuation pagination cursor sync cancel(?:lation)? max min num
    total`)}_(?:key|token)s?`,
);

const PASSWORD = new RegExp(
  `(?:passw(?:or)?ds?|pass_?(?:phrase|code)|_pwd|(?:^|_)psk|(?:^|_)${anyOf(
    "db database pg mysql redis mongo smtp mail email ftp ssh ldap proxy admin root user login auth keystore store rabbitmq sudo become vpn wifi",
  )}_?(?:pass|pw))$`,
);
/** A question or an action, such as `has_password`. */
const ABOUT_A_PASSWORD = /(?:^|_)(?:is|has|use|no|show|ask|needs?|requires?|forgot|reset|change|check|enter)_pass/;

export const SERVICES =
  anyOf(`openai anthropic claude gemini google azure aws mistral cohere groq together fireworks deepseek
  openrouter xai hf huggingface hub github gh gitlab npm pypi slack discord telegram stripe twilio sendgrid wandb prime
  e2b modal exa tavily serper serpapi daytona datadog dd heroku cloudflare vercel netlify sentry mailgun algolia kaggle
  deepgram elevenlabs pinecone voyage firecrawl runpod replicate vault pagerduty`);
const CREDENTIAL = ending(
  anyOf(`[a-z]*api_?(?:key|token|secret)s? (?:access|private|secret|signing|encryption|master|license|subscription|admin|hmac|preshared|shared|auth)_?keys?
    client_key_data
    access_key_id (?:access|auth|bearer|refresh|session|security|private|id|bot|oauth|deploy|registration|service|admin|personal)_?tokens? account_key
    ${SERVICES}_(?:key|token|secret|pat)s? (?:client|app|jwt|webhook|signing|consumer|session)_secret authorization`),
);
const TOKEN = ending("(?:token|secrets?|credentials?|creds|auth|cookies?|pat|jwt|bearer)");
const KEY = /_keys?$|(?:^|_)(?:api_?key|token|secret|password)_|[a-z](?:token|secret)$/;

/** `API_KEY_2` and `DB_PASSWORD_PROD` are what they would be without the last word. */
const VARIANT = /_?\d{1,3}$|_(?:prod|production|dev|staging|test|old|new|backup|value|base|b64|base64)$/;

/** Only the end of a name counts, which also bounds the work on a long one. */
const snakeCase = (name: string) =>
  name
    .slice(-64)
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z\d]+/g, "_")
    .toLowerCase();

/** The role of a field of an object. */
export function roleOfField(name: string): Role {
  const words = snakeCase(name).replace(VARIANT, "");
  if (ABOUT.test(words) || NOT_A_CREDENTIAL.test(words)) return "ordinary";
  if (PASSWORD.test(words)) return ABOUT_A_PASSWORD.test(words) ? "ordinary" : "password";
  if (CREDENTIAL.test(words)) return "credential";
  if (TOKEN.test(words)) return "token";
  return KEY.test(words) ? "key" : "unknown";
}

/** Variables, headers and flags hold no task's data, so there the same words say more. */
export function roleOfVariable(name: string): Role {
  const role = roleOfField(name);
  if (role === "token") return "credential";
  if (role !== "unknown") return role;
  const words = snakeCase(name);
  if (/(?:^|_)(?:key|sig|signature)$/.test(words)) return "token";
  return /(?:^|_)pass$/.test(words) && !/(?:first|second|single|multi|one|two|must|to)_pass$/.test(words)
    ? "password"
    : role;
}

// A name may be a whole dotted path, where a migration has moved a field.
const VARIABLES = ending("(?:headers|env|envs|environ|env_?vars|environment(?:_var(?:iable)?s)?|secrets)");

/** Whether a field holds headers or environment variables. */
export const holdsVariables = (name: string): boolean => VARIABLES.test(snakeCase(name));

/** Whether the members of an object are credentials whatever their own names, as in `api_keys: { openai: … }`. */
export const holdsCredentials = (name: string): boolean =>
  /(?:^|_)(?:api_?keys|tokens|secrets|passwords|credentials?|creds|auth|cookies)$/.test(snakeCase(name));
