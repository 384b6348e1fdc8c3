import * as z from "zod";
import { closed, type MigrationTarget } from "./refusal.ts";

/** The settings of each renderer in the `renderers` release that verifiers 0.4.0 installs. */
const SETTINGS: Record<string, string> = {
  auto: "",
  "deepseek-r1": "",
  "deepseek-v3": "",
  "deepseek-v4": "enable_thinking drop_thinking reasoning_effort",
  gemma4: "enable_thinking preserve_thinking image_cache_max",
  "glm-4.5": "enable_thinking",
  "glm-5": "enable_thinking clear_thinking",
  "glm-5.1": "enable_thinking clear_thinking",
  "glm-5.3": "clear_thinking reasoning_effort",
  "gpt-oss":
    "reasoning_effort conversation_start_date use_system_prompt knowledge_cutoff model_identity auto_drop_analysis",
  hy3: "reasoning_effort preserved_thinking is_training raw_last_assistant fallback_strategy",
  inkling: "reasoning_effort image_cache_max audio_cache_max",
  "kimi-k2": "enable_thinking",
  "kimi-k2.5": "thinking image_cache_max",
  "laguna-m.1": "enable_thinking render_assistant_messages_raw",
  "laguna-s-2.1": "enable_thinking preserve_thinking",
  "laguna-xs-2.1": "enable_thinking",
  "laguna-xs.2": "enable_thinking render_assistant_messages_raw",
  "llama-3": "date_string tools_in_user_message",
  "minimax-m2": "model_identity",
  "nemotron-3": "enable_thinking truncate_history_thinking low_effort",
  "nemotron-3-ultra": "enable_thinking truncate_history_thinking medium_effort",
  "nemotron-3.5": "enable_thinking truncate_history_thinking",
  "prime-qwen3": "",
  qwen3: "enable_thinking",
  "qwen3-vl": "add_vision_id image_cache_max",
  "qwen3.5": "enable_thinking add_vision_id image_cache_max",
  "qwen3.6": "enable_thinking add_vision_id preserve_thinking image_cache_max",
  "qwen3.8": "enable_thinking add_vision_id preserve_thinking reasoning_effort image_cache_max",
};

const ADDED_IN_0_4_1: Record<string, string> = {
  "glm-5.3-flash": "clear_thinking reasoning_effort",
  "muse-glimmer": "reasoning_strength knowledge_cutoff current_date",
};

export function renderer(target: MigrationTarget) {
  const named = Object.entries({ ...SETTINGS, ...(target !== "0.4.0" && ADDED_IN_0_4_1) }).map(([name, settings]) => {
    const keys = `thinking_retention ${settings}`.trim().split(" ");
    return closed(Object.fromEntries(keys.map((key) => [key, z.unknown()]))).extend({ name: z.literal(name) });
  });
  return z.discriminatedUnion("name", [z.looseObject({ name: z.enum(["default", "custom"]) }), ...named]);
}
