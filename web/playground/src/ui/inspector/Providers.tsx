import { signal, useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp } from "lucide";
import { request } from "../../server/connection";
import type { Pin, ProviderRow } from "../../server/protocol";
import type { HarnessInspection } from "../../state/checks";
import { editHarness, targetOf } from "../../state/harness-edits";
import { reasonOf } from "../../state/notice";
import { Callout } from "../controls";
import { Icon } from "../Icon";
import { sentence } from "../words";
import { useAnswer } from "./answer";

interface Column {
  title: string;
  /** Less is better, and an unknown value is last in either direction. */
  rank(row: ProviderRow): number | string | undefined;
  /** The best value is the greatest, so the first click sorts downwards. */
  descends?: boolean;
}

const columns: Column[] = [
  { title: "Provider", rank: ({ slug }) => slug },
  { title: "Price", rank: ({ price }) => price && price.input + price.output },
  { title: "Context", rank: ({ context }) => context && -context, descends: true },
  {
    title: "Tools",
    rank: ({ tools }) => (tools === null ? undefined : Number(!tools)),
    descends: true,
  },
  { title: "Zero retention", rank: ({ retentionRank }) => -retentionRank, descends: true },
];

/** Without one, what the policy allows is first, in the server's order: what would work, then the cheapest. */
const sorting = signal<{ column: Column; reversed: boolean } | undefined>(undefined);

export function Providers({ harness, subject, pin }: HarnessInspection & { pin: Pin }) {
  const answer = useAnswer(() => request("pin/providers", targetOf(subject)), [harness]);
  const refusal = useSignal("");
  if (typeof answer === "string") return <Callout tone="info">{sentence(answer)}</Callout>;
  if (!answer) return null;

  const toggle = ({ slug, order }: ProviderRow) => {
    refusal.value = "";
    const operation = order ? "remove" : "add";
    editHarness(subject, [{ key: "model_pin.providers", value: slug, operation }]).catch(
      (error) => {
        refusal.value = sentence(reasonOf(error));
      },
    );
  };
  return (
    <div>
      <p class="muted lead-in">
        Who serves <code>{pin.model}</code>. Click a row to add it to the pin, or to remove it.
        Prices are US dollars for a million tokens in and out.
      </p>
      <p class="lead-in">
        In the pin: <strong>{pin.providers?.join(", ") || "none"}</strong>
      </p>
      <table class="data-table providers" aria-label="Providers">
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading key={column.title} column={column} />
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted(answer.providers).map((row) => (
            <Row key={row.slug} row={row} toggle={() => toggle(row)} />
          ))}
        </tbody>
      </table>
      <div class="refusal">{refusal.value && <Callout tone="error">{refusal.value}</Callout>}</div>
    </div>
  );
}

function sorted(rows: ProviderRow[]): ProviderRow[] {
  if (!sorting.value)
    return rows.toSorted((a, b) => Number(a.forbidden ?? 0) - Number(b.forbidden ?? 0));
  const { column, reversed } = sorting.value;
  return rows.toSorted((first, second) => {
    const [a, b] = [column.rank(first), column.rank(second)];
    if (a === undefined || b === undefined)
      return Number(a === undefined) - Number(b === undefined);
    return (Number(a > b) - Number(a < b)) * (reversed ? -1 : 1);
  });
}

function Heading({ column }: { column: Column }) {
  const own = sorting.value?.column === column ? sorting.value : undefined;
  const descends = own?.reversed !== Boolean(column.descends);
  const sort = () => {
    sorting.value = { column, reversed: own ? !own.reversed : false };
  };
  return (
    <th scope="col" aria-sort={own && (descends ? "descending" : "ascending")}>
      <button type="button" data-repeats onClick={sort}>
        {column.title}
        {own && <Icon of={descends ? ArrowDown : ArrowUp} />}
      </button>
    </th>
  );
}

function Row({ row, toggle }: { row: ProviderRow; toggle(): void }) {
  const { slug, order, tools, problem, forbidden } = row;
  // The box changes only when the file does.
  const click = (event: MouseEvent) => {
    event.preventDefault();
    toggle();
  };
  return (
    <tr class={order ? "listed" : undefined} data-clickable onClick={click}>
      <th scope="row">
        <div class="provider">
          <input type="checkbox" aria-label={slug} checked={order !== undefined} />
          <div title={row.name}>
            {slug.split(/(?=\/)/).map((part) => (
              <span key={part} class="slug-part">
                {part}
              </span>
            ))}
            {order && <span class="badge">{order}</span>}
            {forbidden && <small class="tone-error">against policy</small>}
            {problem && <small class="tone-warning">{problem}</small>}
          </div>
        </div>
      </th>
      <td class="price">{row.price ? row.priceText : "?"}</td>
      <td>{row.context ? row.contextText : "?"}</td>
      <td>{tools === null ? "?" : tools ? "yes" : "no"}</td>
      <td title={row.caveat}>{row.zeroRetention}</td>
    </tr>
  );
}
