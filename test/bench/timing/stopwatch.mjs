/** Runs in the page, so that no time of Playwright's is counted. */
export function stopwatch() {
  const { document, fetch, requestAnimationFrame, MutationObserver, WebSocket } = globalThis;
  /** Longer than any pause that the window makes before it asks a question. */
  const QUIET = 300;
  // `awaited` counts the answers and frames that are still to come.
  let [input, change, chart, awaited, slowest] = [0, 0, undefined, 0, 0];

  // A timer that is set in a frame fires once the frame has been painted.
  function changed() {
    awaited++;
    requestAnimationFrame(() => setTimeout(() => ((change = performance.now()), awaited--)));
  }
  new MutationObserver(() => {
    changed();
    if (document.querySelector('main canvas')) chart ??= performance.now();
  }).observe(document, { subtree: true, childList: true, characterData: true });

  for (const type of ['click', 'keydown', 'drop'])
    globalThis.addEventListener(type, ({ timeStamp }) => (([input, chart] = [timeStamp]), changed()), true);

  new PerformanceObserver((list) => {
    slowest = Math.max(slowest, ...list.getEntries().flatMap((entry) => (entry.interactionId ? entry.duration : [])));
  }).observe({ type: 'event', durationThreshold: 16 });

  // A call and its answer carry an id, and a notice has none.
  const hasId = (message) => /^[^}]*"i":/.test(message);
  globalThis.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      this.addEventListener('message', ({ data }) => hasId(data) && (awaited--, changed()));
    }

    send(message) {
      if (hasId(message)) awaited++;
      super.send(message);
    }
  };

  globalThis.fetch = (...args) => (awaited++, fetch(...args).finally(() => (awaited--, changed())));
  // Of a frame, such as the report's preview.
  document.addEventListener('load', changed, true);

  const busy = () => awaited > 0 || document.querySelector('[aria-label=Jobs] [role=progressbar]');
  const since = (time) => time && (time - input) / 1000;

  globalThis.stopwatch = {
    async rest(cap) {
      for (let calm = performance.now(); performance.now() - Math.max(calm, change) < QUIET;) {
        if (since(performance.now()) > cap) return { chart: since(chart) };
        await new Promise((resolve) => setTimeout(resolve, 50));
        if (busy()) calm = performance.now();
      }
      return { rest: since(change), chart: since(chart) };
    },
    slowestClick() {
      const seconds = slowest / 1000;
      slowest = 0;
      return seconds;
    },
  };
}
