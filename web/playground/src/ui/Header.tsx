import { Download, FolderOpen, Link } from "lucide";
import { pick } from "../config/disk";
import { downloadConfig } from "../state/downloads";
import { openFromDisk } from "../state/opening";
import { ConfigMenu } from "./ConfigMenu";
import { Button } from "./controls";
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
        <Button
          icon={FolderOpen}
          label="Open"
          look="quiet collapsible"
          onClick={() => pick("files", openFromDisk)}
        />
        <Button
          icon={Download}
          label="Download"
          look="quiet collapsible"
          onClick={downloadConfig}
        />
        <ThemeSwitch />
        <Button icon={Link} label="Share" look="primary collapsible" onClick={share} />
      </div>
    </header>
  );
}
