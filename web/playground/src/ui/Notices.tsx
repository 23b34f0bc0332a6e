import { X } from "lucide";
import { connect, connection } from "../server/connection";
import { notice } from "../state/notice";
import { unsaved } from "../state/saving";
import { Button, Callout } from "./controls";

export function Notices() {
  const dismiss = () => {
    notice.value = undefined;
  };
  return (
    <div class="notices">
      {connection.value.phase === "failed" && (
        <Callout tone="error">
          <div class="failure">
            <p>
              The checker cannot run. It needs WebAssembly and web workers. Your text is safe, and
              you can still edit and download it.
            </p>
            <p class="detail">{connection.value.reason}</p>
            <Button label="Try again" look="small" onClick={() => connect()} />
          </div>
        </Callout>
      )}
      {unsaved.value && (
        <Callout tone="warning">
          The browser’s storage is full or turned off, so this config will not survive a reload.
          Download it to keep it.
        </Callout>
      )}
      {notice.value && (
        <Callout tone={notice.value.tone}>
          <p>{notice.value.text}</p>
          <Button icon={X} label="Dismiss" look="quiet small icon-only" onClick={dismiss} />
        </Callout>
      )}
    </div>
  );
}
