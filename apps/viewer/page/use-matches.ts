import { useLayoutEffect, useRef, useState } from "preact/hooks";

/**
 * Steps through the marks inside an element, and keeps the current one in view. It starts again whenever `content`
 * changes. `onEnd` may show other content when a step goes past an end, and then returns true.
 */
export function useMatches(content: string, onEnd: (distance: number) => boolean) {
  const ref = useRef<HTMLDivElement>(null);
  const [place, setPlace] = useState({ at: 0, count: 0 });
  const backwards = useRef(false);
  const marks = () => [...(ref.current?.querySelectorAll("mark") ?? [])];

  function show(index: number) {
    const all = marks();
    const mark = all.at(index % all.length);
    for (const other of all) other.classList.toggle("current", other === mark);
    mark?.closest("details")?.setAttribute("open", "");
    mark?.scrollIntoView({ block: "center", inline: "center" });
    setPlace({ at: mark ? all.indexOf(mark) : 0, count: all.length });
  }
  useLayoutEffect(() => {
    scrollTo(0, 0);
    show(backwards.current ? -1 : 0);
    backwards.current = false;
  }, [content]);

  function step(distance: number) {
    const next = place.at + distance;
    if ((next < 0 || next >= place.count) && onEnd(distance)) backwards.current = distance < 0;
    else show(next);
  }
  return { ref, ...place, step };
}
