// A third party's sink: a file for each batch, named after it. It refuses an episode whose id is `bad`.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export default {
  apiVersion: 1,
  name: "list",
  batching: { lingerMs: 50 },
  ignoresRepeats: () => true,
  open({ run, options }) {
    mkdirSync(options.dir, { recursive: true });
    const keep = (name, value) => writeFileSync(join(options.dir, name), JSON.stringify({ run, ...value }));
    return {
      async write(batch) {
        if (batch.type === "metrics") return keep(batch.id, batch);
        const [bad, episodes] = [true, false].map((is) => batch.episodes.filter(({ id }) => (id === "bad") === is));
        keep(batch.id, { episodes });
        return { rejected: bad.map(({ id }) => ({ episodeId: id, reason: `refused by ${options.token}` })) };
      },
      finish: async (end) => keep(`end-${encodeURIComponent(run.id)}`, { end }),
    };
  },
};
