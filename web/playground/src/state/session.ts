// Which config is open, and the address that leads back to it.
import { batch, effect, untracked } from "@preact/signals";
import { type Config, configOfFiles, mainFileName } from "../config/config";
import { type Draft, readDraft, removeDraft } from "../config/drafts";
import { exampleConfig, exampleTitles, firstExample } from "../config/examples";
import type { Stored } from "../config/formats";
import { decodeLink, isLink } from "../config/link";
import { migrate } from "../config/old-format";
import { join, nameOf } from "../config/paths";
import { configsIn, pathOf } from "../server/trees";
import { closeDialogs, confirm } from "../ui/dialog";
import { edits, loadConfig } from "./documents";
import { inform, notice, reportError } from "./notice";
import { type Entry, type Origin, origin, setOrigin } from "./origin";
import {
  drafts,
  markSaved,
  refreshDrafts,
  save,
  store,
  storedDraft,
  unsaved,
  writtenHere,
} from "./saving";
import { forgetTyped, unsavedFormsNote } from "./typed";

const saveDelayMs = 250;
const examplePrefix = "example=";

/** A config that is ready to be shown. */
type Opening = { config: Config; from: Origin };

/** Opens what the address names, or else the latest draft, and keeps drafts from then on. */
export async function resumeSession(): Promise<void> {
  refreshDrafts();
  const entry: Entry | null = history.state;
  if (entry?.draft && entry.writtenHere) writtenHere.add(entry.draft);
  try {
    show(await addressed());
  } catch (error) {
    show(await latest());
    reportError(error);
  }

  effect(() => {
    void edits.value;
    // The first edit cannot wait: until it is saved, a reload would reopen the link or example.
    if (!origin.peek().draft && !unsaved.peek()) return untracked(save);
    const timer = setTimeout(save, saveDelayMs);
    return () => clearTimeout(timer);
  });
  addEventListener("popstate", followAddress);
  addEventListener("storage", () => {
    refreshDrafts();
    save();
    void followOtherTab();
  });
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => {
    save();
    if (riskOfLeaving()) event.preventDefault();
  });
}

export function openExample(name: string): Promise<boolean> {
  return open(example(name));
}

export async function openDraft(id: string): Promise<void> {
  const draft = readDraft(id);
  if (draft) await open(await fromDraft(draft));
}

export function openBlank(): Promise<boolean> {
  return open(blank());
}

/** Opens files from disk. No address leads back to them, so they are a draft from the start. */
export async function openAsDraft(config: Config, title: string): Promise<boolean> {
  const isOpen = await open({ config, from: { title } });
  if (isOpen) store();
  return isOpen;
}

/** It refuses a draft whose text this tab has not shown. */
export async function deleteDraft(id: string): Promise<void> {
  if (storedDraft()?.id !== id)
    return inform("Another tab has changed this draft, so it was not deleted.");
  removeDraft(id);
  refreshDrafts();
  show(await latest());
}

/** A tab that holds nothing of its own shows what another tab has made of its draft. */
async function followOtherTab(): Promise<void> {
  const { draft } = origin.value;
  const newer = draft && !draft.writtenHere && !storedDraft() && readDraft(draft.id);
  if (!newer || riskOfLeaving()) return;
  const before = edits.peek();
  const opening = await fromDraft(newer);
  if (edits.peek() !== before) return;
  show(opening);
  inform("Another tab has changed this draft. This is its newer text.");
}

/** Opens a config as a new entry of the tab's history, unless the user decides to stay. */
async function open(opening: Opening): Promise<boolean> {
  if (!(await mayLeave())) return false;
  history.pushState(null, "");
  show(opening);
  return true;
}

/** Runs after Back, Forward and a change of the fragment. */
async function followAddress(): Promise<void> {
  try {
    // Saving may rewrite the address, so it is read first.
    const address = currentAddress();
    if (await mayLeave()) {
      show(await addressed(address));
      return;
    }
    history.pushState(null, "");
  } catch (error) {
    reportError(error);
  }
  setOrigin(origin.value);
}

function currentAddress() {
  return { fragment: location.hash.slice(1), entry: history.state as Entry | null };
}

async function addressed({ fragment, entry } = currentAddress()): Promise<Opening> {
  if (isLink(fragment)) {
    const config = await inNewestFormat(await decodeLink(fragment));
    return { config, from: { title: "Shared link", fragment } };
  }
  if (fragment.startsWith(examplePrefix)) return example(fragment.slice(examplePrefix.length));
  if (fragment) throw new Error("The part of this address after # names no example or config.");
  if (entry?.example) return example(entry.example);
  if (entry?.blank) return blank();
  const draft = entry?.draft && readDraft(entry.draft);
  return draft ? fromDraft(draft) : latest();
}

async function latest(): Promise<Opening> {
  const [draft] = drafts.value;
  return draft ? fromDraft(draft) : example(firstExample);
}

function example(name: string): Opening {
  const title = exampleTitles.get(name);
  if (!title)
    throw new Error(`There is no example named “${name.slice(0, 40)}”. See the Config menu.`);
  const isHome = name === firstExample && drafts.value.length === 0;
  const fragment = isHome ? undefined : examplePrefix + name;
  return { config: exampleConfig(name), from: { title, example: name, fragment } };
}

async function fromDraft({ id, savedAt, title, config }: Draft): Promise<Opening> {
  const draft = { id, savedAt, writtenHere: writtenHere.has(id) };
  return { config: await inNewestFormat(config), from: { title, draft } };
}

/** Only the checker can read where the main file of an old config has its drop-ins. */
async function inNewestFormat(stored: Stored): Promise<Config> {
  if (!("main" in stored)) return stored;
  if (stored.dropIns.length === 0) return migrate(stored);
  // Below these, a relative path stays in the tree even if it leads up, and only an absolute one leaves it.
  const folder = `${"config/".repeat(16)}harness`;
  const main = { path: join(folder, stored.main.name), text: stored.main.text };
  const [found] = await configsIn(configOfFiles([main])).catch(() => []);
  const named = found?.dropInFolder;
  if (named === undefined) return migrate(stored);
  // A folder that lies far away is stood in for by one of its name beside the main file.
  return migrate(stored, named.startsWith("../") ? nameOf(named) : pathOf(folder, named));
}

function blank(): Opening {
  // With "auto", the server could not tell the first few lines from another tool's file.
  const config = configOfFiles([{ path: mainFileName, text: "" }], "global");
  return { config, from: { title: "New config", blank: true } };
}

function show({ config, from }: Opening): void {
  const leavesDraft =
    drafts.value.length > 0 && !from.draft && (origin.value.draft || !origin.value.title);
  // Back works while a dialog is open, and its answer must not act on another config.
  closeDialogs();
  batch(() => {
    loadConfig(config, from.draft?.savedAt ?? Date.now());
    forgetTyped();
    markSaved();
    setOrigin(from);
    notice.value = undefined;
    if (leavesDraft) inform("Your earlier draft is kept. Find it in the Config menu.");
  });
}

/** Says what would be lost with the open config, if anything. */
function riskOfLeaving(): string | undefined {
  if (unsaved.value)
    return "The browser could not store it, so your changes will be lost unless you download them first.";
  return unsavedFormsNote();
}

async function mayLeave(): Promise<boolean> {
  save();
  const text = riskOfLeaving();
  return !text || confirm({ title: "Leave this config?", text, action: "Discard changes" });
}
