/** The attributes of OpenTelemetry's semantic conventions 1.41.1, whose GenAI part is not yet stable. */
export const ATTR = {
  operation: "gen_ai.operation.name",
  workflow: "gen_ai.workflow.name",
  agent: "gen_ai.agent.name",
  provider: "gen_ai.provider.name",
  model: "gen_ai.request.model",
  temperature: "gen_ai.request.temperature",
  topP: "gen_ai.request.top_p",
  maxTokens: "gen_ai.request.max_tokens",
  finishReasons: "gen_ai.response.finish_reasons",
  inputTokens: "gen_ai.usage.input_tokens",
  outputTokens: "gen_ai.usage.output_tokens",
  cachedTokens: "gen_ai.usage.cache_read.input_tokens",
  reasoningTokens: "gen_ai.usage.reasoning.output_tokens",
  input: "gen_ai.input.messages",
  output: "gen_ai.output.messages",
  tools: "gen_ai.tool.definitions",
  toolName: "gen_ai.tool.name",
  toolType: "gen_ai.tool.type",
  toolCallId: "gen_ai.tool.call.id",
  toolArguments: "gen_ai.tool.call.arguments",
  toolResult: "gen_ai.tool.call.result",
  scoreName: "gen_ai.evaluation.name",
  scoreValue: "gen_ai.evaluation.score.value",
  errorType: "error.type",
  // Langfuse reads a call's cost under this name, which the conventions lack.
  cost: "gen_ai.usage.cost",
  // OpenInference's, for the root: back ends know no kind for a workflow, and list messages as raw JSON.
  spanKind: "openinference.span.kind",
  inputText: "input.value",
  outputText: "output.value",
} as const;

/** The attributes that are integers. Any other number is a double, even a reward of exactly 1. */
export const INTEGERS: ReadonlySet<string> = new Set([
  ATTR.maxTokens,
  ATTR.inputTokens,
  ATTR.outputTokens,
  ATTR.cachedTokens,
  ATTR.reasoningTokens,
  "episodekit.step",
  "episodekit.turns",
  "episodekit.input.omitted_messages",
]);

export const SCORE_EVENT = "gen_ai.evaluation.result";

/** The conventions' names for providers, by the domain of their API. */
export const PROVIDERS: Readonly<Record<string, string>> = {
  "anthropic.com": "anthropic",
  "cohere.com": "cohere",
  "deepseek.com": "deepseek",
  "generativelanguage.googleapis.com": "gcp.gemini",
  "groq.com": "groq",
  "mistral.ai": "mistral_ai",
  "openai.azure.com": "azure.ai.openai",
  "openai.com": "openai",
  "perplexity.ai": "perplexity",
  "x.ai": "x_ai",
};
