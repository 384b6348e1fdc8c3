import { starting } from "../../exit.ts";
import { loadJetStream } from "../../jetstream.ts";

export async function run({ spool, force }: { readonly spool: string; readonly force?: boolean }): Promise<void> {
  const { removeRun } = await loadJetStream();
  await starting(() => removeRun(spool, { force }));
}
