// The trees that the server is given as its disk, and the configs that it finds in them.
import type { Tree } from "../config/config";
import { isFolderEntry, shrink } from "../config/entries";
import { request, started, workspace } from "./connection";
import type { ListedConfig } from "./protocol";

/** The server holds the open tree, the one that Changes starts from, and one that is tried out. */
export type Slot = "open" | "start" | "trial";

/** Past this, the server learns only that a file exists, and skips the rules that would read it. */
const maxBytesWithoutTab = 4 << 20;

/** Files with no folder of their own lie in one named harness, which makes a main file global. */
export function rootOf(slot: Slot, { complete }: Pick<Tree, "complete">): string {
  return `file:///${slot}/${complete ? "folder" : "harness"}`;
}

export function uriOf(root: string, path: string): string {
  return `${root}/${path.split("/").map(encodeURIComponent).join("/")}`;
}

/** The path from a root, which starts with ".." if the URI lies outside it. */
export function pathOf(root: string, uri: string): string {
  const [from, to] = [root.split("/"), uri.split("/").map(decodeURIComponent)];
  const shared = from.findIndex((name, index) => name !== to[index]);
  if (shared < 0) return to.slice(from.length).join("/");
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

/** Puts a tree in a slot. A file that is open in an editor needs no text here. */
export function supply(
  slot: Slot,
  tree: Omit<Tree, "files">,
  files: { path: string; text?: string }[],
) {
  const root = rootOf(slot, tree);
  const others = shrink(tree.others, maxBytesWithoutTab).filter((entry) => !isFolderEntry(entry));
  workspace.supply(slot, {
    uri: root,
    complete: tree.complete,
    files: [...files, ...others].map(({ path, ...content }) => ({
      uri: uriOf(root, path),
      ...content,
    })),
    directories: tree.others.filter(isFolderEntry).map(({ path }) => uriOf(root, path)),
  });
}

/** A config that the server found, by paths from the top of its tree. */
export interface Found {
  /** The main file, if there is one, and then the drop-ins. */
  files: string[];
  hasMain: boolean;
  settings?: string;
  /** The other paths that its check asked for. */
  inputs: string[];
  dropInFolder?: string;
  /** It may have harnesses that are out of sight. */
  partial: boolean;
}

export async function configsBelow(root: string): Promise<Found[]> {
  const { configs } = await request("pin/configs", {});
  const toPaths = (...uris: (string | undefined)[]) =>
    uris.flatMap((uri) => (uri ? pathOf(root, uri) : []));
  const isBelow = ({ main, dropIns }: ListedConfig) => (main ?? dropIns[0])?.startsWith(`${root}/`);
  return configs.filter(isBelow).map((config) => ({
    files: toPaths(config.main, ...config.dropIns),
    hasMain: config.main !== undefined,
    settings: toPaths(config.settings)[0],
    inputs: toPaths(config.settings, ...config.inputs),
    dropInFolder: toPaths(config.dropInDirectory)[0],
    partial: config.partial === true,
  }));
}

/** Finds the configs in a tree that is not open. */
export async function configsIn(tree: Tree): Promise<Found[]> {
  await started();
  supply("trial", tree, tree.files);
  const found = configsBelow(rootOf("trial", tree));
  // The server takes messages in order, so this comes after its answer.
  workspace.withdraw("trial");
  return found;
}
