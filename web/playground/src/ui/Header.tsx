import { Download, FolderOpen, Link } from "lucide";
import { download } from "../config/disk";
import { active, fileOf } from "../state/documents";
import { openFromDisk } from "../state/files";
import { ConfigMenu } from "./ConfigMenu";
import { Button, FileButton } from "./controls";
import { share } from "./share";
import { ThemeSwitch } from "./ThemeSwitch";

export function Header() {
  return (
    <header class="header">
      <h1>
        <img src="icon.svg" alt="" width="26" height="26" />
        pin-lsp <span>playground</span>
      </h1>
      <ConfigMenu />
      <div class="header-actions">
        <FileButton icon={FolderOpen} label="Open" look="quiet collapsible" onPick={openFromDisk} />
        <Button
          icon={Download}
          label="Download"
          look="quiet collapsible"
          onClick={() => download(fileOf(active.value))}
        />
        <ThemeSwitch />
        <Button icon={Link} label="Share" look="primary collapsible" onClick={share} />
      </div>
    </header>
  );
}
