import type { Harness, RouteTable } from "../../server/protocol";
import { routeTable } from "../../state/checks";

type Cell = RouteTable["kinds"][number]["cells"][number];

export function RouteGrid({ harness }: { harness: Harness }) {
  const table = routeTable.value;
  if (!table) return null;
  const row = harness.witness || harness.harness;
  const column = table.routes.indexOf(harness.model_pin?.route ?? "");
  return (
    <div>
      <div class="section-head">
        <h3 id="grid-title">Evidence by client and route</h3>
      </div>
      <table class="route-grid" aria-labelledby="grid-title">
        <thead>
          <tr>
            <th scope="col">client</th>
            {table.routes.map((route) => (
              <th key={route} scope="col">
                {route}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.kinds.map(({ name, cells }) => (
            <tr key={name} class={name === row ? "own-row" : undefined}>
              <th scope="row">{name}</th>
              {cells.map((cell, index) => (
                <td
                  key={table.routes[index]}
                  aria-current={name === row && index === column ? "true" : undefined}
                >
                  <Evidence {...cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="caption">
        What a client’s transcripts show of a served call. A dash means that the route is not
        offered.
        {row !== harness.harness && ` This harness is attested through the transcripts of ${row}.`}
      </p>
    </div>
  );
}

function Evidence({ offered, evidence }: Cell) {
  if (!offered) {
    return (
      <span class="muted" role="img" aria-label="not offered">
        –
      </span>
    );
  }
  if (evidence === "none") return <span class="muted">attest only</span>;
  return (
    <span class={evidence.includes("+") ? "tone-ok" : undefined}>
      {evidence.replace("+", "+\u200b")}
    </span>
  );
}
