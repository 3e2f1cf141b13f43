// A row that may be longer than its place. A finger drags it; for a mouse, the wheel moves it, and
// each end that hides something has an arrow.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "./icon-button";
import { ChevronLeft, ChevronRight } from "./icons";

/** The share of the row that an arrow moves it by. */
const stride = 0.7;

export function Scroller({
  name,
  children,
}: {
  name: string;
  children: ComponentChildren;
}): JSX.Element {
  const row = useRef<HTMLDivElement>(null);
  const [moreBefore, setMoreBefore] = useState(false);
  const [moreAfter, setMoreAfter] = useState(false);
  const measure = (): void => {
    const { scrollLeft = 0, scrollWidth = 0, clientWidth = 0 } = row.current ?? {};
    setMoreBefore(scrollLeft > 1);
    setMoreAfter(scrollLeft + clientWidth < scrollWidth - 1);
  };
  useLayoutEffect(measure);
  useLayoutEffect(() => {
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  const move = (direction: number): void =>
    row.current?.scrollBy({ left: direction * stride * row.current.clientWidth });
  return (
    <div class={`scroller for-${name}`}>
      {moreBefore && (
        <IconButton
          icon={ChevronLeft}
          label={`Earlier ${name}`}
          class="before"
          onClick={() => move(-1)}
        />
      )}
      <div
        ref={row}
        class={name}
        onScroll={measure}
        onWheel={(event) => event.currentTarget.scrollBy({ left: event.deltaY })}
      >
        {children}
      </div>
      {moreAfter && (
        <IconButton
          icon={ChevronRight}
          label={`More ${name}`}
          class="after"
          onClick={() => move(1)}
        />
      )}
    </div>
  );
}
