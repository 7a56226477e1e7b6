export function prefersReducedMotion(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

export function onReducedMotionChange(listener: (reduced: boolean) => void): void {
  matchMedia('(prefers-reduced-motion: reduce)').addEventListener('change', (event) => listener(event.matches));
}

/** Gives the function that starts watching an element. It is seen while part of it is on screen in a tab that shows. */
export function watchVisibility(listener: (element: Element, seen: boolean) => void): (element: Element) => void {
  const onScreen = new Set<Element>();
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) onScreen.add(target);
      else if (!onScreen.delete(target)) continue;
      listener(target, isIntersecting && !document.hidden);
    }
  });
  document.addEventListener('visibilitychange', () => {
    for (const element of onScreen) listener(element, !document.hidden);
  });
  return (element) => observer.observe(element);
}

/** More than two pixels to a point costs a phone dearly, and is not seen on what moves. */
export function pixelRatio(): number {
  return Math.min(devicePixelRatio, 2);
}
