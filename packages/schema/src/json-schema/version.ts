/** The last released schema. The minor number counts additions and the major number breaks. A release sets it. */
export const SCHEMA_VERSION: string = "1.1";
