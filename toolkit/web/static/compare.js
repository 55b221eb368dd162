// Keeps the Compare tab's rows up to date. Gradio's own events and rendering would double a keystroke's delay,
// so this calls the server function directly and changes only the nodes that differ.
(() => {
  const { field, syncControls } = window.vocabscope;
  const POLL_MS = 500;
  const UNREACHABLE = '<p class="notice bad" role="alert">The server did not answer. Type again to retry, or reload the page.</p>';

  let results, ask, poll, wantedRow;
  let busy = false;
  let outdated = false;

  function patch(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
    if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    patchChildren(old, fresh);
  }

  function patchChildren(parent, fresh, isWhole = true) {
    const [olds, freshes] = [[...parent.childNodes], [...fresh.childNodes]];
    freshes.forEach((node, index) => (olds[index] ? patch(olds[index], node) : parent.append(node)));
    if (isWhole) for (const spare of olds.slice(freshes.length)) spare.remove();
  }

  const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const painted = () => new Promise((resolve) => (document.hidden ? resolve() : requestAnimationFrame(() => setTimeout(resolve))));

  // Rows below the screen wait one frame, so that their layout does not delay those on it.
  async function show(html) {
    const firstBelow = [...results.querySelectorAll("section")].findIndex((row) => row.getBoundingClientRect().top > innerHeight);
    if (firstBelow >= 0) {
      patchChildren(results, parse(html.split(/(?=<section )/, firstBelow + 1).join("")), false);
      await painted();
    }
    patchChildren(results, parse(html));
    syncControls(results);
  }

  async function refresh() {
    outdated = true;
    if (busy || !results) return;
    busy = true;
    results.ariaBusy = "true";
    clearTimeout(poll);
    while (outdated) {
      outdated = false;
      const html = await ask(["ticket", "choices", "text"].map((id) => field(id).value)).catch(() => null);
      await show(html ?? UNREACHABLE);
    }
    busy = false;
    results.ariaBusy = "false";
    if (wantedRow) showRow(wantedRow);
    wantedRow = null;
    if (results.querySelector("[data-loading]")) poll = setTimeout(refresh, POLL_MS);
  }

  function showRow(scheme) {
    const row = [...results.children].find((part) => part.dataset.scheme === scheme);
    row?.scrollIntoView({ block: "nearest", behavior: "smooth" });
    row?.animate({ backgroundColor: ["var(--vs-lit)", "transparent"] }, 1200);
  }

  window.vocabscope.compare = {
    connect(element, serverFunction) {
      [results, ask] = [element.querySelector(".rows"), serverFunction];
      refresh();
    },
    goTo(scheme) {
      if (busy) wantedRow = scheme;
      else showRow(scheme);
    },
  };

  // The browser's own event, which also reports pastes and input methods.
  document.addEventListener("input", ({ target }) => target.closest("#text, #choices, #ticket") && refresh(), { capture: true });
})();
