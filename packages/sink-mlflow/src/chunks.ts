/** The most that MLflow takes in a request of its REST API. */
const MAX_BYTES = 1_000_000;

/** Lists of at most `maxItems`, whose JSON fits in a request. */
export function* chunks<T>(items: readonly T[], maxItems: number): Generator<T[]> {
  // Room for the run's id and the field's name.
  const envelope = 200;
  let [chunk, bytes]: [T[], number] = [[], envelope];
  for (const item of items) {
    const size = Buffer.byteLength(JSON.stringify(item)) + 1;
    if (chunk.length === maxItems || bytes + size > MAX_BYTES) {
      yield chunk;
      [chunk, bytes] = [[], envelope];
    }
    chunk.push(item);
    bytes += size;
  }
  if (chunk.length > 0) yield chunk;
}
