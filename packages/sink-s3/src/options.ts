import { checkProxies, fileOf, reportingProblems, variable } from "@episodekit/http";
import * as z from "zod";

export interface S3SinkOptions {
  /** The bucket, which must exist. */
  readonly bucket: string;
  /** A folder in the bucket. */
  readonly prefix: string;
  /** The address of a store other than AWS. The default comes from the `AWS_*` variables or the AWS profile. */
  readonly endpoint?: string;
  /** The default comes from the `AWS_*` variables or the AWS profile. */
  readonly region?: string;
  /** Puts the bucket in the path, not the host name. The default is true with an `endpoint`. */
  readonly pathStyle?: boolean;
  /** Without it, credentials are found as the AWS SDK finds them. */
  readonly accessKeyId?: string;
  /** The secret of `accessKeyId`. */
  readonly secretAccessKey?: string;
  /** The token of temporary credentials. */
  readonly sessionToken?: string;
}

const NAME_A_BUCKET = "expected a bucket's name, as in s3,bucket=runs,prefix=2026";
const text = z.string().min(1).optional();

export const optionsSchema = z
  .strictObject({
    bucket: z.string(NAME_A_BUCKET).regex(/^[\w.-]+$/, NAME_A_BUCKET),
    prefix: z
      .string()
      .transform((prefix) => prefix.split("/").filter(Boolean))
      .refine((parts) => !parts.includes(".") && !parts.includes(".."), "expected a path without . or ..")
      .transform((parts) => parts.join("/"))
      .default(""),
    endpoint: z.url({ protocol: /^https?$/, error: "expected an http or https URL" }).optional(),
    region: text,
    pathStyle: z.boolean().optional(),
    accessKeyId: text,
    secretAccessKey: text,
    sessionToken: text,
  })
  .refine((options) => !options.accessKeyId === !options.secretAccessKey, {
    error: "give accessKeyId and secretAccessKey together, or neither",
  })
  .transform(
    reportingProblems((options) => {
      checkProxies();
      authorities();
      return options;
    }),
  );

/** The certificate authorities that AWS's own clients trust in place of the usual ones. */
export const authorities = () => fileOf(variable("AWS_CA_BUNDLE"));

export function endpointOf(options: S3SinkOptions): string | undefined {
  return options.endpoint || process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL || undefined;
}
