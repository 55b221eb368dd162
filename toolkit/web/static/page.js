// The visitor's state, and the one way to the server. The state goes there whole, and the whole page comes back.
// A control with `data-key` sets a value of the state. One with `data-action` asks the server to do something.
(() => {
  const app = window.vocabscope;
  const POLL_MS = 400;
  const SLOW_MS = 500;
  const STORED = "vocabscope";

  let page, ask, poll, slow, width;
  let queue = Promise.resolve();
  let waiting = 0;
  let refreshing = null;

  // A browser may refuse storage to an embedded page. The state then lasts only until the page is reloaded.
  function withStorage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  }

  // Whatever the storage holds, the state is an object of strings.
  const stored = withStorage((storage) => JSON.parse(storage.getItem(STORED)));
  const entries = stored?.constructor === Object ? Object.entries(stored) : [];
  const state = Object.fromEntries(entries.filter(([, value]) => typeof value === "string"));

  function change(changes) {
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) delete state[key];
      else state[key] = value;
    }
    withStorage((storage) => storage.setItem(STORED, JSON.stringify(state)));
  }

  function dropNotices() {
    for (const key of Object.keys(state)) if (key.startsWith("notice:")) delete state[key];
  }

  function save({ name, text, address }) {
    const href = address ?? URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async function exchange(action, value) {
    const reply = await ask(JSON.stringify({ state: { ...state, width: String(width), browser: navigator.language }, action, value })).catch(() => null);
    document.getElementById("unreachable").hidden = Boolean(reply?.html);
    if (!reply?.html) return;
    change(reply.changes);
    const root = document.documentElement;
    if (root.lang !== reply.language) root.lang = reply.language; // setting it restyles the whole page
    app.show(page, reply.html, state);
    if (reply.download) save(reply.download);
  }

  // One request at a time, so that no answer overtakes another.
  function inTurn(work) {
    clearTimeout(poll);
    page.ariaBusy = String(++waiting > 0);
    const turn = queue.then(() => {
      // Styling the busy page at once would make the browser restyle all of it twice for every key.
      slow = setTimeout(() => page.toggleAttribute("data-slow", true), SLOW_MS);
      return work();
    });
    queue = turn.catch(reportError).then(() => {
      clearTimeout(slow);
      page.ariaBusy = String(--waiting > 0);
      if (waiting) return;
      page.toggleAttribute("data-slow", false);
      if (page.querySelector("[data-loading]")) poll = setTimeout(refresh, POLL_MS);
    });
    return turn;
  }

  // A request that has not left yet will carry the newest state, so a second one is not needed.
  const refresh = () => (refreshing ??= inTurn(() => ((refreshing = null), exchange())));

  function set(changes) {
    dropNotices();
    change(changes);
    app.showValues(page, state);
    return refresh();
  }

  function act(action, value, notices = {}) {
    return inTurn(() => {
      dropNotices();
      change(notices);
      return exchange(action, value);
    });
  }

  function use(control) {
    const { key, action } = control.dataset;
    if (action) act(action, control.value);
    else set({ [key]: control.type === "checkbox" ? String(control.checked) : control.value });
  }

  // This works without the server, because a bad state may be the reason that the server does not answer.
  function startAgain() {
    withStorage((storage) => storage.removeItem(STORED));
    location.reload();
  }

  // The link is removed from the address once it is read, so that a reload keeps what was typed since.
  function openLink() {
    const link = location.hash.slice(1);
    if (!/(^|&)(text|rows|model)=/.test(link)) return null;
    history.replaceState(null, "", location.pathname + location.search);
    return act("open-link", link);
  }

  // The server wraps a long line. The width is remembered, since reading it for each key would force a layout.
  function followWidth() {
    if (width === page.clientWidth) return;
    width = page.clientWidth;
    refresh();
  }

  function connect(element, answer, upload) {
    [page, ask, app.upload] = [element.querySelector("#page"), answer, upload];
    width = page.clientWidth;
    dropNotices();
    openLink() ?? refresh();
    element.querySelector("#start-again").addEventListener("click", startAgain);
    addEventListener("hashchange", openLink);
    setInterval(refresh, 1000 * page.dataset.heartbeat); // tells the server to keep this visitor's files
    new ResizeObserver(followWidth).observe(page);
    document.addEventListener("visibilitychange", () => document.hidden || refresh());
  }

  Object.assign(app, { connect, set, act });

  // The browser's own event, which also reports pastes and input methods.
  document.addEventListener("input", ({ target }) => target.matches("[data-key], [data-action]") && use(target));

  document.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button[data-key], button[data-action]");
    // The second click of a double click would hit whatever has moved under the pointer.
    if (button && !(button.dataset.action && detail > 1)) use(button);
  });

  // In an input method, Enter only confirms the characters.
  document.addEventListener("keydown", ({ target, key, isComposing }) => {
    if (key !== "Enter" || isComposing || !target.dataset.enter) return;
    document.querySelector(`[data-action="${target.dataset.enter}"]`)?.click();
  });

  document.addEventListener("keydown", ({ target, key }) => {
    const step = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[key];
    if (!step || target.role !== "tab") return;
    target[step]?.focus();
    target[step]?.click();
  });
})();
