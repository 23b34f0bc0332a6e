import { uriOf } from "../../server/trees";
import { checked, configOf, configOnShow } from "../../state/checks";
import { labelOf, root } from "../../state/documents";
import { Callout } from "../controls";
import { someOf } from "../words";

/** Says what the views of all harnesses leave out, if anything. */
export function Coverage() {
  const config = configOf(configOnShow.value);
  if (!config) return null;
  const label = (path = "") => labelOf(uriOf(root.value, path));
  const others = checked.value?.configs.filter((other) => other !== config) ?? [];
  if (others.length === 0 && !config.partial) return null;
  return (
    <Callout tone="info">
      <p>
        {others.length > 0 &&
          `This covers ${someOf(config.files.map(label))}, but not ${someOf(others.flatMap(({ files }) => files).map(label))}. `}
        {config.partial && "This config may have more harnesses, which cannot be seen from here."}
      </p>
    </Callout>
  );
}
