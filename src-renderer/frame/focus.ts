// A control that is removed or disabled drops the focus, and a keyboard user no longer sees where they are.

/** Gives the focus to a part of the window that is no control. Tab goes on to its first control. */
export function focusRegion(region: HTMLElement): void {
  if (!region.hasAttribute('tabindex')) {
    region.tabIndex = -1;
    region.addEventListener('blur', () => region.removeAttribute('tabindex'), { once: true });
  }
  region.focus({ preventScroll: true });
}

/**
 * Hands a dropped focus to the nearest part that is left, and back to a control that is enabled again. It never goes to
 * another control, which a second Enter would press.
 */
export function keepFocus(): void {
  let byKeyboard = false;
  /** The control that last had the focus, and then what held it, from the inside out. */
  let path: HTMLElement[] = [];
  let standIn: HTMLElement | undefined;

  function mend(): void {
    const [control, ...around] = path;
    if (!byKeyboard || !control) return;
    const usable = control.isConnected && !control.matches(':disabled');
    const { activeElement, body } = document;
    if (usable) return void (activeElement === standIn && control.focus({ preventScroll: true }));
    if (activeElement !== body && activeElement !== control) return;
    standIn = around.find((region) => body.contains(region) && region !== body && region.checkVisibility());
    if (standIn) focusRegion(standIn);
  }

  addEventListener('keydown', () => (byKeyboard = true), true);
  addEventListener('pointerdown', () => (byKeyboard = false), true);
  addEventListener('focusin', (event) => {
    if (event.target === standIn) return;
    path = event.composedPath().filter((target) => target instanceof HTMLElement);
    standIn = undefined;
  });
  // The wait lets a component that knows a better place go first.
  const observer = new MutationObserver(() => byKeyboard && requestAnimationFrame(mend));
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
}
