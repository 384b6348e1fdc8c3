/** The training rows of a Parquet file, for the reader's `parquet` option. Its libraries load on the first call. */
export async function* parquetRows(path: string): AsyncGenerator<unknown> {
  const [{ readParquet }, { trainingColumns }] = await Promise.all([
    import("@episodekit/parquet"),
    import("@episodekit/samples"),
  ]);
  yield* readParquet(path, trainingColumns);
}
