import {
  booleanSelector,
  loadConfig,
  NODE_REGION_CONFIG_FILE_OPTIONS,
  NODE_REGION_CONFIG_OPTIONS,
  SelectorType,
} from "@smithy/core/config";

/** The S3 endpoint of the selected AWS profile: in its `services` section, else its own `endpoint_url`. */
export async function profileEndpoint(): Promise<string | undefined> {
  const ignored = await loadConfig({
    environmentVariableSelector: (env) => booleanSelector(env, "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", SelectorType.ENV),
    configFileSelector: (profile) => booleanSelector(profile, "ignore_configured_endpoint_urls", SelectorType.CONFIG),
    default: false,
  })();
  if (ignored) return undefined;
  return loadConfig<string | undefined>({
    environmentVariableSelector: () => undefined,
    configFileSelector: (profile, file) =>
      file?.[`services.${profile.services}`]?.["s3.endpoint_url"] ?? profile.endpoint_url,
    default: undefined,
  })();
}

/** `AWS_REGION`, else the profile's. Other stores rarely mind the region, but a request cannot be signed without one. */
export const regionOfOtherStore = () =>
  loadConfig({ ...NODE_REGION_CONFIG_OPTIONS, default: "us-east-1" }, NODE_REGION_CONFIG_FILE_OPTIONS)();
