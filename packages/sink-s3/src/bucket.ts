import { createHash } from "node:crypto";
import { PutObjectCommand, S3Client, type S3ServiceException } from "@aws-sdk/client-s3";
import { SinkError } from "@episodekit/sink";
import type { StoredObject } from "./objects.ts";
import type { S3SinkOptions } from "./options.ts";
import { regionOfOtherStore } from "./profile.ts";
import { requestHandler } from "./request-handler.ts";

/** A folder of a bucket. It only ever puts objects, so `s3:PutObject` is all the access that it needs. */
export class Bucket {
  readonly url: string;
  readonly #options: S3SinkOptions;
  readonly #client: S3Client;

  constructor(options: S3SinkOptions) {
    const { endpoint, accessKeyId, secretAccessKey, sessionToken } = options;
    this.url = `s3://${options.bucket}/${options.prefix && `${options.prefix}/`}`;
    this.#options = options;
    this.#client = new S3Client({
      endpoint,
      region: options.region ?? (endpoint && regionOfOtherStore),
      forcePathStyle: options.pathStyle ?? endpoint !== undefined,
      credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined,
      requestHandler: requestHandler(),
      expectContinueHeader: false,
      // Retries are the monitor's.
      maxAttempts: 1,
      // Not every store knows the newer checksums, so `put` sends the MD5.
      requestChecksumCalculation: "WHEN_REQUIRED",
    });
  }

  /** With `ifAbsent`, an object that is already there stays untouched, and gains no version. */
  async put(object: StoredObject, signal: AbortSignal, { ifAbsent = false } = {}): Promise<void> {
    const { bucket, prefix } = this.#options;
    const command = new PutObjectCommand({
      Bucket: bucket,
      Key: prefix ? `${prefix}/${object.key}` : object.key,
      Body: object.body,
      // A bucket with Object Lock refuses an object that has no checksum.
      ContentMD5: createHash("md5").update(object.body).digest("base64"),
      ContentType: object.contentType,
      IfNoneMatch: ifAbsent ? "*" : undefined,
    });
    const send = () => this.#client.send(command, { abortSignal: signal });
    try {
      // This refusal teaches the client the store's time. The monitor's retry of `open` would make a new client.
      await send().catch((error: Failure) => (error.name === SKEWED ? send() : Promise.reject(error)));
    } catch (error) {
      const failure = error as Failure;
      const status = failure.$metadata?.httpStatusCode;
      if (ifAbsent && status === 412) return;
      // A store without conditional writes gets the same bytes again.
      if (ifAbsent && status === 501) return this.put(object, signal);
      throw classify(failure, this.url);
    }
  }

  close(): void {
    this.#client.destroy();
  }
}

type Failure = Error & Partial<S3ServiceException> & { code?: string };

const SKEWED = "RequestTimeTooSkewed";

/** Client errors that go away by themselves. */
const TRANSIENT = /^(RequestTimeout|IncompleteBody|BadDigest|OperationAborted|ConditionalRequestConflict|SlowDown)$/;

/** Never `retry` or `rejected`: a batch is two objects, and the first may be there. */
function classify(cause: Failure, url: string): SinkError {
  const status = cause.$metadata?.httpStatusCode ?? 0;
  const message = `${url}: ${status ? `HTTP ${status} ${cause.name}: ` : ""}${cause.message || cause.code}`;
  const fatal = (remedy: string) => new SinkError("fatal", `${message.replace(/\.$/, "")}. ${remedy}`, { cause });

  if (cause instanceof SinkError && cause.kind === "fatal") return new SinkError("fatal", message, { cause });
  if (cause.name === "CredentialsProviderError") return fatal("Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
  if (cause.message === "Region is missing") return fatal("Add region=NAME, or set AWS_REGION");
  if (cause.name === SKEWED) return new SinkError("ambiguous", `${message} Set this machine's clock`, { cause });
  if (status < 300 || status >= 500 || status === 408 || status === 429 || TRANSIENT.test(cause.name)) {
    return new SinkError("ambiguous", message, { cause });
  }
  if (status === 404) return fatal("Create the bucket, or check its name");
  if (status === 401 || status === 403) return fatal("Check the credentials, and that they allow s3:PutObject");
  return fatal("Check the bucket's region and endpoint, and that the credentials have not expired");
}
