import { constants, type FileHandle, mkdir, open, readdir, rename } from "node:fs/promises";
import { errorCode } from "@episodekit/utils";

/** Episodes can be private, so only the owner may read the spool. */
export const FILE_MODE = 0o600;

export const makeFolder = (path: string) => mkdir(path, { recursive: true, mode: 0o700 });

/** Opens a file for reading and writing at any offset, creating it if need be. */
export const openInPlace = (path: string) => open(path, constants.O_RDWR | constants.O_CREAT, FILE_MODE);

export const isMissing = (error: unknown) => errorCode(error) === "ENOENT";

/** Undefined in place of the error for a path that does not exist. */
export async function ifPresent<T>(operation: Promise<T>): Promise<T | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** Makes a folder's list of files safe from a power cut. Windows and some network disks cannot, and need not. */
export async function syncFolder(path: string): Promise<void> {
  const folder = await open(path).catch(() => undefined);
  await folder?.sync().catch(() => {});
  await folder?.close();
}

/** Writes the first bytes of an open file, which may have been deleted, to a path. Gives the copy, open. */
export async function copyOpenFile(file: FileHandle, length: number, path: string): Promise<FileHandle> {
  const copy = await open(`${path}.new`, "w+", FILE_MODE);
  try {
    const chunk = Buffer.allocUnsafe(1024 * 1024);
    for (let offset = 0; offset < length; offset += chunk.length) {
      await writeAll(copy, await readAll(file, chunk.subarray(0, length - offset), offset), offset);
    }
    await copy.datasync();
    await rename(`${path}.new`, path);
    return copy;
  } catch (error) {
    await copy.close();
    throw error;
  }
}

export const namesIn = async (folder: string) => ((await ifPresent(readdir(folder))) ?? []).sort();

/** A number as a file's name, so that names sort as numbers do. */
export const numbered = (number: number) => String(number).padStart(12, "0");

/** A write to a disk that is nearly full stops short without an error. The next one gives the error. */
export async function writeAll(file: FileHandle, bytes: Uint8Array, offset: number): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    done += (await file.write(bytes, done, bytes.length - done, offset + done)).bytesWritten;
  }
}

/** Fills `target`, or as much of it as the file holds. Gives the part that was filled. */
export async function readAll(file: FileHandle, target: Buffer, offset: number): Promise<Buffer> {
  let done = 0;
  while (done < target.length) {
    const { bytesRead } = await file.read(target, done, target.length - done, offset + done);
    if (bytesRead === 0) break;
    done += bytesRead;
  }
  return target.subarray(0, done);
}
