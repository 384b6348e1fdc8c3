import { findAssignments } from "./assignments.ts";
import { COLUMN_RULE } from "./columns.ts";
import { KEY_FILE_RULES } from "./key-files.ts";
import { ruleSelector } from "./keywords.ts";
import { findKeys } from "./long-words.ts";
import { findUserInfo, PASSWORD_RULES } from "./passwords.ts";
import type { Span } from "./spans.ts";

/** Where a text stands. In a config, what is named as a credential counts whatever it holds. */
interface TextPlace {
  readonly inConfig: boolean;
  readonly field: string;
}

let rulesFor: ReturnType<typeof ruleSelector> | undefined;

/** The secrets that a text gives away by their shape or by what stands beside them. */
export function findSecretsInText(text: string, { inConfig, field }: TextPlace): Span[] {
  const spans: Span[] = [];
  findKeys(text, spans, field);
  findAssignments(text, spans, inConfig);
  if (text.includes("@")) findUserInfo(text, spans, inConfig);
  rulesFor ??= ruleSelector([...PASSWORD_RULES, ...KEY_FILE_RULES, COLUMN_RULE]);
  for (const rule of rulesFor(text)) rule.find(text, spans);
  return spans;
}
