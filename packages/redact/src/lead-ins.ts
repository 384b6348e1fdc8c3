import { roleOfField, roleOfVariable } from "./names.ts";
import { isHash, isRandom, isSecret } from "./values.ts";

/** A webhook's address, a bot's number, a login, or an error's words. */
const PHRASE =
  /(?:hooks\.slack\.com\/services\/\w+\/\w+\/|discord\.com\/api\/webhooks\/\d+\/|\/bot\d{6,12}:|wandb login |(?:invalid|expired|revoked|bad|with|using|Error:) key:? \W{0,3})$/i;
/** What may stand between a name and its value, in any language or in prose. */
const GAP =
  /(?:[\s:=<>|?*`"'(,-]|\\[n"']|\b(?:is|was|provided|used|created|content|str|string|SecretStr|b(?=["']))\b){1,16}$/;
const LAST_WORDS = /(?:(?<![\w\\])[\w-]+ )?[\w-]+$/;

/** Whether the text before a long random word says that the word is a key: `| API key | …`, `Set("X-Api-Key", "…`. */
export function isIntroducedAsKey(before: string, word: string): boolean {
  if (!isRandom(word) || !isSecret("token", word)) return false;
  if (PHRASE.test(before)) return true;
  const gap = GAP.exec(before);
  if (!gap) return false;
  const name = LAST_WORDS.exec(before.slice(0, gap.index))?.[0] ?? "";
  const role = name === name.toUpperCase() ? roleOfVariable(name) : roleOfField(name);
  // After a comma or a line end, a name without a colon is only the item before.
  const isNextItem =
    /^[^:=]*(?:\n|\\n)/.test(gap[0]) || (gap[0].includes(",") && !/^\\?["'], ?b?\\?["']$/.test(gap[0]));
  return !isNextItem && (role === "credential" || (role === "token" && !isHash(word) && !gap[0].includes(",")));
}
