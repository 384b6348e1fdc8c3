import { type AgentRecorder, type EpisodeRecorder, startEpisode, toTask } from "@episodekit/recorder";
import type { Episode, Task } from "@episodekit/schema";
import { errorMessage, isRecord } from "@episodekit/utils";
import type { EnvConfig, ModelConfig } from "../config/schema.ts";
import { unlessAborted } from "../waiting.ts";
import type { AgentDefinition, ChatMessage, EnvDefinition, EpisodeContext } from "./define-env.ts";
import type { Environment, EpisodeRequest } from "./environment.ts";
import { ModelClient } from "./model-client.ts";

type Settings = Pick<EnvConfig, "options" | "models" | "num_examples">;

/** An environment that runs in this process, from what `defineEnv` returned. */
export async function openModuleEnv(exported: unknown, settings: Settings, model: ModelConfig): Promise<Environment> {
  const definition = checked(exported);
  const own = new Map(Object.entries(settings.models ?? {}));
  const stranger = [...own.keys()].find((name) => !Object.hasOwn(definition.agents, name));
  if (stranger)
    throw new Error(`models names ${stranger}, and the agents are ${Object.keys(definition.agents).join(", ")}`);
  const client = new ModelClient(Object.keys(definition.agents).map((name) => own.get(name) ?? model));
  return new ModuleEnv(definition, await loadTasks(definition, settings), own, settings.options ?? {}, client);
}

function checked(exported: unknown): EnvDefinition {
  const { id, tasks, agents } = isRecord(exported) ? exported : {};
  if (typeof id === "string" && tasks && isRecord(agents)) return exported as EnvDefinition;
  throw new Error("expected a module that ends in: export default defineEnv({ id, tasks, agents })");
}

/** Each task as it is recorded, with the data that the module gave for it. */
async function loadTasks({ tasks }: EnvDefinition, { options = {}, num_examples }: Settings) {
  const loaded = new Map<Task, object>();
  for await (const data of typeof tasks === "function" ? await tasks(options) : tasks) {
    try {
      if (!isRecord(data)) throw new Error("expected an object, such as { prompt, answer }");
      loaded.set(toTask({ idx: loaded.size, ...data }), data);
    } catch (cause) {
      throw new Error(`task ${loaded.size}: ${errorMessage(cause)}`, { cause });
    }
    if (loaded.size === num_examples) break;
  }
  return loaded;
}

class ModuleEnv implements Environment {
  readonly id: string;
  readonly tasks: readonly Task[];
  readonly #definition: EnvDefinition;
  readonly #data: ReadonlyMap<Task, object>;
  readonly #models: ReadonlyMap<string, ModelConfig>;
  readonly #options: Readonly<Record<string, unknown>>;
  readonly #client: ModelClient;

  constructor(
    definition: EnvDefinition,
    data: ReadonlyMap<Task, object>,
    models: ReadonlyMap<string, ModelConfig>,
    options: Readonly<Record<string, unknown>>,
    client: ModelClient,
  ) {
    this.id = definition.id;
    this.tasks = [...data.keys()];
    this.#definition = definition;
    this.#data = data;
    this.#models = models;
    this.#options = options;
    this.#client = client;
  }

  async run(request: EpisodeRequest, signal: AbortSignal): Promise<Episode> {
    const episode = startEpisode({ env: this.id, task: request.task });
    const started: Promise<unknown>[] = [];
    const agents = Object.entries(this.#definition.agents).map(([name, agent]) => {
      const run = (task?: object) => {
        const running = this.#runAgent({ episode, request, signal, name, agent, task });
        started.push(running);
        return running;
      };
      return [name, { run }];
    });
    const task = this.#data.get(request.task) as object;
    const context = { task, agents: Object.fromEntries(agents), options: this.#options, signal };

    const play = async () => {
      try {
        await (this.#definition.run ? this.#definition.run(context) : eachInTurn(context));
      } finally {
        await Promise.allSettled(started);
      }
    };
    // An episode that runs out of time keeps what its agents had done by then.
    await unlessAborted(play(), signal).catch(episode.fail);
    return episode.finish();
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  async #runAgent({ episode, request, signal, name, agent, task: ownTask }: AgentRun): Promise<AgentRecorder> {
    const recorder = episode.agent({ name, trainable: agent.trainable, limits: agent.limits, task: ownTask });
    const fixed = this.#models.get(name);
    const use = fixed ? { model: fixed, signal } : { model: request.model, cacheSalt: request.cacheSalt, signal };
    const task = this.#data.get(request.task) as object;
    const context = {
      ...this.#client.connect(recorder, use),
      messages: openingMessages(ownTask ?? task),
      model: use.model.name,
      options: this.#options,
      ...{ task, recorder, signal },
    };
    await recorder.run(() => (agent.act ? agent.act(context) : context.chat(context.messages)));
    await recorder.score(() => score(agent, recorder, task));
    return recorder;
  }
}

interface AgentRun {
  readonly episode: EpisodeRecorder;
  readonly request: EpisodeRequest;
  readonly signal: AbortSignal;
  readonly name: string;
  readonly agent: AgentDefinition<object>;
  readonly task: object | undefined;
}

async function eachInTurn({ agents }: EpisodeContext<object, string>): Promise<void> {
  for (const agent of Object.values(agents)) await agent.run();
}

function openingMessages({ system_prompt, prompt }: { system_prompt?: string; prompt?: string | ChatMessage[] }) {
  const system = system_prompt ? [{ role: "system", content: system_prompt }] : [];
  return [...system, ...(typeof prompt === "string" ? [{ role: "user", content: prompt }] : (prompt ?? []))];
}

async function score({ rewards = {}, metrics = {} }: AgentDefinition<object>, recorder: AgentRecorder, task: object) {
  const context = { task, reply: recorder.reply, trace: recorder.trace };
  // If a scorer throws, the terms that it leaves unscored are null, as in verifiers.
  for (const name of Object.keys(rewards)) recorder.reward(name, null);
  for (const [name, metric] of Object.entries(metrics)) recorder.metric(name, await metric(context));
  for (const [name, term] of Object.entries(rewards)) {
    const { score, weight } = typeof term === "function" ? { score: term, weight: 1 } : term;
    recorder.reward(name, await score(context), { weight });
  }
}
