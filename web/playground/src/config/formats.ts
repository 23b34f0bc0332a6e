import { asConfig, type Config, formatVersion } from "./config";
import { asOldConfig, type OldConfig } from "./old-format";

/** A link's or a draft's config, in the format that it was written in. */
export type Stored = Config | OldConfig;

/** The reader of each version. Version 2 only adds to version 1. */
export const readers = new Map<unknown, (json: unknown) => Stored | undefined>([
  [1, asOldConfig],
  [2, asOldConfig],
  [formatVersion, asConfig],
]);
