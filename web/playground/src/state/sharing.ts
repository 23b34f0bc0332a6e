// What a link holds. Anyone can read it, so that is the tabs and nothing else of the user's disk.
import type { Config } from "../config/config";
import { isFolderEntry } from "../config/entries";
import { nameOf } from "../config/paths";
import { configsIn, type Found } from "../server/trees";
import { checked } from "./checks";
import { currentConfig } from "./documents";

/** These names say nothing of the user, and one of them makes a main file global. */
const plainNames = ["config", "harness"];

export async function configToShare(): Promise<Config> {
  const { scope, files, others } = currentConfig();
  const dropInFolders = checked.value?.configs.map(({ dropInFolder }) => `${dropInFolder}/`) ?? [];
  // A check can tell that these are there, even if they are empty.
  const folders = others
    .filter(isFolderEntry)
    .filter(({ path }) => dropInFolders.includes(path) || nameOf(path.slice(0, -1)) === ".git");
  return withoutTopName({ scope, files, others: folders, complete: false });
}

/** Renames the folder that was opened, unless the configs depend on its name, as on harness.d. */
async function withoutTopName(config: Config): Promise<Config> {
  const { files, others } = config;
  const top = files[0]?.path.split("/")[0] ?? "";
  const isAllBelow = files.every(({ path }) => path.startsWith(`${top}/`));
  if (!isAllBelow || plainNames.includes(top)) return config;

  const moved = (path: string) =>
    path.startsWith(`${top}/`) ? plainNames[0] + path.slice(top.length) : path;
  const move = <File extends { path: string }>(file: File) => ({ ...file, path: moved(file.path) });
  const renamed = { ...config, files: files.map(move), others: others.map(move) };
  const grouping = (configs: Found[]) =>
    JSON.stringify(configs.map((each) => each.files.map(moved)));
  const found = await Promise.all([configsIn(config), configsIn(renamed)]).catch(() => []);
  return new Set(found.map(grouping)).size > 1 ? config : renamed;
}
