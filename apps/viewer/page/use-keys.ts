import { useLayoutEffect, useState } from "preact/hooks";

type Actions = Readonly<Record<string, () => unknown>>;

/** Single-key shortcuts, which give way to typing and to the browser's own. */
export function useKeys(actions: Actions): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      // A dropdown or a checkbox keeps the focus after it has been used, and takes no text.
      const { target } = event;
      const typing = target instanceof HTMLInputElement && target.type === "text";
      if (typing && event.key === "Escape") target.blur();
      if (typing || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
      event.preventDefault();
      actions[event.key]?.();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}

/** Keys that wait for the table or an episode to load. One of them may open the view that the next is meant for. */
const waiting: string[] = [];

export const forgetKeys = () => void waiting.splice(0);

/**
 * As `useKeys`, but keys wait while `ready` is false, and then take effect one after each rendering. Returns a
 * function that presses a key.
 */
export function useQueuedKeys(ready: boolean, actions: Actions): (key: string) => void {
  const [, setTurn] = useState(0);
  const rerender = () => setTurn((turn) => turn + 1);
  useLayoutEffect(() => {
    if (!ready || waiting.length === 0) return;
    actions[waiting.shift() as string]?.();
    rerender();
  });
  function press(key: string) {
    waiting.push(key);
    rerender();
  }
  // Enter belongs to whatever has the focus, unless the keys that will move the focus are still waiting.
  const keys = Object.keys(actions).filter((key) => key !== "Enter" || waiting.length > 0);
  useKeys(Object.fromEntries(keys.map((key) => [key, () => press(key)])));
  return press;
}
