import { download } from "../config/disk";
import { isLeftOut } from "../config/entries";
import { request } from "../server/connection";
import { confirm } from "../ui/dialog";
import { someOf } from "../ui/words";
import { configOnShow } from "./checks";
import { currentConfig, type Document, fileOf, mainDocument } from "./documents";
import { inform, reportError } from "./notice";
import { unsavedFormsNote } from "./typed";

/** Downloads a lone file as it is, and anything more as one archive. */
export async function downloadConfig(): Promise<void> {
  const { files, others } = currentConfig();
  if (files.length === 1 && others.length === 0) return downloadFile(mainDocument());
  if (!(await mayLeaveOutForms("Download"))) return;
  try {
    const { pack } = await import("../config/archive");
    download("harness-config.zip", pack(currentConfig()));
    const lacking = others.filter(isLeftOut).map(({ path }) => path);
    if (lacking.length > 0)
      inform(
        `The archive lacks what this page did not read or had no room for: ${someOf(lacking)}`,
      );
  } catch (error) {
    reportError(error);
  }
}

export async function downloadFile(file: Document): Promise<void> {
  if (await mayLeaveOutForms("Download")) download(file.name, fileOf(file).text);
}

/** Downloads the page that `pin-lsp audit` prints, for the config on show. */
export async function downloadAudit(): Promise<void> {
  if (!(await mayLeaveOutForms("Download"))) return;
  try {
    const textDocument = { uri: configOnShow.value.uri };
    const { markdown } = await request("pin/audit", { textDocument });
    download("audit.md", markdown);
  } catch (error) {
    reportError(error);
  }
}

/** Asks before the files leave the page without the text that waits in a form. */
export async function mayLeaveOutForms(verb: string): Promise<boolean> {
  const text = unsavedFormsNote();
  return (
    !text || confirm({ title: `${verb} without the form’s text?`, text, action: `${verb} anyway` })
  );
}
