/** The longest record. V8's longest string is about 512 MiB, and writing a record again can lengthen it. */
export const MAX_RECORD_BYTES = 384 * 2 ** 20;

/** Past `MIN_DECOMPRESSED_LIMIT`, a compressed input may expand to this many times what has been read of it. */
export const MAX_EXPANSION = 500;
export const MIN_DECOMPRESSED_LIMIT = 2 ** 30;
