import { isRecord } from "@episodekit/utils";
import { type Fields, fields, items, text } from "../../loose.ts";
import { toLogprobs } from "../common.ts";
import type { Outcome } from "../dialect.ts";
import { providerError, reportedError } from "../provider-error.ts";
import { toUsage } from "../usage.ts";
import { toAssistantMessage } from "./messages.ts";

export function readResponse(completion: Fields): Outcome {
  const [choice] = items(completion.choices);
  const error = completion.error ?? choice?.error;
  if (error) return reportedError(error);
  if (!isRecord(choice?.message)) return providerError("The response holds no chat completion.");
  const logprobs = fields(choice.logprobs);
  return {
    reply: toAssistantMessage(choice.message),
    finishReason: text(choice.finish_reason),
    logprobs: toLogprobs(logprobs.content ?? logprobs.refusal),
    usage: toUsage(completion.usage),
  };
}
