import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { errorMessage } from "@episodekit/utils";
import type { Decode } from "./answers/tokens.ts";

/** The most bytes, and so tokens, that one character can take. */
const MAX_TOKENS_PER_CHARACTER = 4;

/** Loads a tokenizer.json, or the one in a model's folder. */
export async function loadTokenizer(path: string): Promise<Decode> {
  const { Tokenizer } = await import("@huggingface/tokenizers");
  let tokenizer: InstanceType<typeof Tokenizer>;
  try {
    const file = (await stat(path)).isDirectory() ? join(path, "tokenizer.json") : path;
    tokenizer = new Tokenizer(JSON.parse(new TextDecoder().decode(await readFile(file))), {});
  } catch (cause) {
    throw new Error(`${path} cannot be read as a tokenizer.json: ${errorMessage(cause)}`, { cause });
  }
  const text = (ids: number[]) =>
    ids.length > 0 ? tokenizer.decode(ids, { clean_up_tokenization_spaces: false }) : "";

  // A token's text is what it adds to the tokens before it: alone, it could lose its space or be half a character.
  return (ids) => {
    let [before, pending]: [number[], number[]] = [[], []];
    return ids.map((id, at) => {
      if (tokenizer.id_to_token(id) === undefined) return null;
      pending.push(id);
      const added = text([...before, ...pending]).slice(text(before).length);
      if (added.endsWith("\ufffd") && pending.length < 2 * MAX_TOKENS_PER_CHARACTER && at < ids.length - 1) return "";
      [before, pending] = [pending, []];
      return added;
    });
  };
}
