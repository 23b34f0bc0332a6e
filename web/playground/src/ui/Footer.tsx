import { Keyboard, ShieldCheck } from "lucide";
import { checked } from "../state/checks";
import { Button } from "./controls";
import { Icon } from "./Icon";
import { showShortcuts } from "./shortcuts";

export function Footer() {
  const status = checked.value?.reports[0]?.status;
  return (
    <footer class="footer">
      <p>
        <Icon of={ShieldCheck} /> Runs in your browser. Nothing is uploaded.
      </p>
      {status && <p>{`pin-lsp ${status.version} · catalog of ${status.catalogDate}`}</p>}
      <a href="licenses.txt">Licenses</a>
      <Button icon={Keyboard} label="Shortcuts" look="quiet small" onClick={showShortcuts} />
    </footer>
  );
}
