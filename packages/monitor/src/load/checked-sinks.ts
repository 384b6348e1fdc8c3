/**
 * A list of sinks in which each `{ sink, options }` has the options that its sink's schema takes. A sink that is named
 * by text or declares no input type is checked only at run time, and so are options of type `Record<string, unknown>`.
 */
export type CheckedSinks<Entries> = Entries extends CheckedEntries<Entries> ? Entries : CheckedEntries<Entries>;

type CheckedEntries<Entries> = { readonly [Index in keyof Entries]: CheckedEntry<Entries[Index]> };

type CheckedEntry<Entry> = Entry extends {
  readonly sink: { readonly options?: { readonly "~standard": { readonly types?: { readonly input: infer Input } } } };
  readonly options: infer Given;
}
  ? unknown extends Input
    ? Entry
    : string extends keyof Given
      ? Entry
      : Omit<Entry, "options"> & {
          readonly options: DeepReadonly<Input> & {
            readonly [Key in Exclude<keyof Given, KeysOf<Input>>]: Key extends "id" | "batch" ? Given[Key] : never;
          };
        }
  : Entry;

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

type DeepReadonly<T> = T extends readonly unknown[] | Record<string, unknown>
  ? { readonly [Key in keyof T]: DeepReadonly<T[Key]> }
  : T;
