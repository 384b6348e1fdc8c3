import { randomUUID } from "node:crypto";
import { afterAll, describe, onTestFinished } from "vitest";
// @boundaries-ignore the spool is not part of the package's API
import { parseAddress } from "../../packages/jetstream/src/address.ts";
// @boundaries-ignore
import { JetStreamSpool } from "../../packages/jetstream/src/spool.ts";
// @boundaries-ignore
import { Store } from "../../packages/jetstream/src/store.ts";
// @boundaries-ignore both spools pass the same tests
import { spoolContract } from "../../packages/monitor/test/spool-contract.ts";
import { startNats } from "./nats.ts";

const nats = await startNats();
afterAll(() => nats.close());

async function open(id) {
  const store = await Store.connect(parseAddress(nats.url));
  onTestFinished(() => store.close());
  return new JetStreamSpool(store, await store.createRun({ id, kind: "train", name: id, environments: [] }));
}

describe("the spool's contract, on JetStream:", () => {
  spoolContract(async () => {
    const id = randomUUID();
    return { spool: await open(id), reopen: () => open(id) };
  });
});
