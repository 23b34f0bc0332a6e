// Which config is open, and the address that leads back to it.
import { batch, effect, untracked } from "@preact/signals";
import { type Config, mainFileName } from "../config/config";
import { type Draft, readDraft, removeDraft } from "../config/drafts";
import { exampleConfig, exampleTitles, firstExample } from "../config/examples";
import { decodeLink, isLink } from "../config/link";
import { closeDialogs, confirm } from "../ui/dialog";
import { edits, loadConfig } from "./documents";
import { inform, notice, reportError } from "./notice";
import { type Entry, type Origin, origin, setOrigin } from "./origin";
import { drafts, markSaved, refreshDrafts, save, store, unsaved, writtenHere } from "./saving";
import { forgetTyped, unsavedForms } from "./typed";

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
    show(latest());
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
  if (draft) await open(fromDraft(draft));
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

export function deleteDraft(id: string): void {
  removeDraft(id);
  refreshDrafts();
  show(latest());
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
  if (isLink(fragment))
    return { config: await decodeLink(fragment), from: { title: "Shared link", fragment } };
  if (fragment.startsWith(examplePrefix)) return example(fragment.slice(examplePrefix.length));
  if (fragment) throw new Error("The part of this address after # names no example or config.");
  if (entry?.example) return example(entry.example);
  if (entry?.blank) return blank();
  const draft = entry?.draft && readDraft(entry.draft);
  return draft ? fromDraft(draft) : latest();
}

function latest(): Opening {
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

function fromDraft({ id, savedAt, title, config }: Draft): Opening {
  return { config, from: { title, draft: { id, savedAt, writtenHere: writtenHere.has(id) } } };
}

function blank(): Opening {
  // With "auto", the server could not tell the first few lines from another tool's file.
  const config: Config = { scope: "global", files: [{ name: mainFileName, text: "" }] };
  return { config, from: { title: "New config", blank: true } };
}

function show({ config, from }: Opening): void {
  const leavesDraft =
    drafts.value.length > 0 && !from.draft && (origin.value.draft || !origin.value.title);
  // Back works while a dialog is open, and its answer must not act on another config.
  closeDialogs();
  batch(() => {
    loadConfig(config);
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
  const [form] = unsavedForms.entries.value;
  return form && `The form of ${form.subject.name} has text that is not saved to the file.`;
}

async function mayLeave(): Promise<boolean> {
  save();
  const text = riskOfLeaving();
  return !text || confirm({ title: "Leave this config?", text, action: "Discard changes" });
}
