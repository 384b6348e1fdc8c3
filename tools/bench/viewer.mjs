import { setTimeout } from "node:timers/promises";
import { binOf, measured } from "./processes.mjs";

/** Times `view` from its start until it has given what the first run's overview shows: figures, curves and findings. */
export async function viewerOverview(checkout, input, env) {
  const start = performance.now();
  let seconds;
  const usage = await measured([binOf(checkout), "view", input, "--port", "0"], env, async (address) => {
    const get = async (name, query) => {
      const url = new URL(address);
      url.pathname = `/api/${name}`;
      url.search += `&${new URLSearchParams(query)}`;
      const reply = await fetch(url);
      if (!reply.ok) throw new Error(`${name}: ${await reply.text()}`);
      return reply.json();
    };
    const [{ id: run }] = (await get("runs")).runs;
    // Release 1.1 answers at once with what it has read so far, and marks that answer as `busy`.
    const whole = async (name) => {
      while ((await get(name, { run })).busy) await setTimeout(200);
    };
    await Promise.all(["overview", "curves", "findings"].map(whole));
    seconds = (performance.now() - start) / 1000;
  });
  return { ...usage, seconds };
}
