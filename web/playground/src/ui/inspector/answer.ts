import { useEffect, useState } from "preact/hooks";
import { reasonOf } from "../../state/notice";

/** Asks the server whenever `inputs` change. It gives the latest answer, or why there is none. */
export function useAnswer<Answer extends object>(
  ask: () => Promise<Answer>,
  inputs: unknown[],
): Answer | string | undefined {
  const [answer, setAnswer] = useState<Answer | string | undefined>(undefined);
  useEffect(() => {
    let wanted = true;
    void Promise.resolve()
      .then(ask)
      .catch(reasonOf)
      .then((result) => wanted && setAnswer(result));
    return () => {
      wanted = false;
    };
  }, inputs);
  return answer;
}
