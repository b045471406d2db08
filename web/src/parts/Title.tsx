import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

let isFirstScreen = true;

/** A screen's heading. It takes the focus, so that a screen reader announces the new screen. */
export function Title(props: { children: ComponentChildren; class?: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!isFirstScreen) {
      heading.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    isFirstScreen = false;
  }, []);
  return <h1 ref={heading} tabIndex={-1} {...props} />;
}
