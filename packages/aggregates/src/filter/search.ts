// The part of a filter that reads messages. The tables hold none, so it is applied while the episodes are read.
import type { Episode } from "@episodekit/schema";
import { isTextField, searchedTexts } from "../digest/texts.ts";
import { parseCondition } from "./condition.ts";
import type { EpisodeFilter } from "./filter.ts";
import { excerptAt, textFinder } from "./text.ts";

/** Plain data, which can be sent to a thread. */
export interface Search {
  readonly text: readonly string[];
  /** Conditions on text fields. */
  readonly where: readonly string[];
  readonly agents?: readonly string[] | undefined;
}

/** Undefined if the filter reads no messages. */
export function searchOf({ text = [], where = [], agents }: EpisodeFilter): Search | undefined {
  const [texts, onTexts] = [[text].flat(), where.filter((condition) => isTextField(parseCondition(condition).field))];
  if (texts.length + onTexts.length === 0) return undefined;
  return { text: texts, where: onTexts, agents: onTexts.length > 0 ? agents : undefined };
}

/** The rest of a filter, which the tables can answer. */
export function withoutSearch({ text: _, where, ...rest }: EpisodeFilter): Omit<EpisodeFilter, "text"> {
  const others = where?.filter((condition) => !isTextField(parseCondition(condition).field));
  return { ...rest, where: others?.length ? others : undefined };
}

/** Gives the excerpt around an episode's first match, "" if there is none to show, and undefined if it does not match. */
export function searcher({ text, where, agents }: Search): (episode: Episode) => string | undefined {
  const finders = [...text.map(textFinder), ...where.map((condition) => conditionFinder(condition, agents))];
  return (episode) => {
    let first = "";
    for (const find of finders) {
      const found = find(episode);
      if (found === undefined) return undefined;
      first ||= found;
    }
    return first;
  };
}

function conditionFinder(condition: string, agents: Search["agents"]): (episode: Episode) => string | undefined {
  const { field, isMetBy, indexIn } = parseCondition(condition);
  return ({ traces }) => {
    const texts = searchedTexts(agents ? traces.filter(({ agent }) => agents.includes(agent.name)) : traces, field);
    if (!indexIn) return isMetBy(texts) ? "" : undefined;
    const found = texts.find((text) => isMetBy([text]));
    return found && excerptAt(found, indexIn(found));
  };
}
