import type { Harness, Pin } from "../../server/protocol";
import { ToneIcon } from "../Icon";

export function PinTable({ pin, harness }: { pin: Pin; harness: Harness }) {
  return (
    <div>
      <div class="section-head">
        <h3 id="pin-title">Effective pin</h3>
        {harness.faulty && (
          <p class="tone-error">
            <ToneIcon tone="error" /> This harness has errors
          </p>
        )}
      </div>
      <table class="pin-table" aria-labelledby="pin-title">
        <tbody>
          {Object.entries(pin).map(([key, value]) => (
            <tr key={key}>
              <th scope="row">{key}</th>
              <td>
                {(Array.isArray(value) ? value.join(", ") : String(value)) || "—"}
                {harness.defaulted?.includes(key) && <span class="badge">default</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
