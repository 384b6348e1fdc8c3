const open = ({ run, options }) => ({
  async write(batch, signal) {
    if (batch.type !== "episodes") return;
    const headers = { "content-type": "application/x-ndjson", "idempotency-key": batch.id, run: encodeURI(run.id) };
    const reply = await fetch(options.url, { method: "POST", headers, body: batch.jsonl(), signal });
    if (!reply.ok) throw new Error(`HTTP ${reply.status}`);
  },
});

export default { apiVersion: 1, name: "webhook", open };
