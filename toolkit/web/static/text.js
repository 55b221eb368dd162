// What needs no server: tracing a token, copying, and putting a fix into the text.
(() => {
  const app = window.vocabscope;
  const field = (id) => document.querySelector(`#${id} textarea`);
  const spanOf = (element) => element.dataset.span.split(" ").map(Number);

  function trace(target) {
    const results = document.getElementById("results");
    for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
    const output = document.getElementById("traced");
    if (output) output.textContent = "";
    const origin = target.closest?.("#results [data-span]");
    if (!origin) return;
    const [start, end] = spanOf(origin);
    for (const other of results.querySelectorAll("[data-status][data-span], .source")) {
      const [from, to] = spanOf(other);
      if (other === origin || (from < end && start < to)) other.classList.add("lit");
    }
    if (origin.dataset.status) output.textContent = describe(origin);
  }

  function describe(token) {
    const points = [...token.textContent].slice(0, 4).map((char) => `U+${char.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`);
    const hidden = [...token.querySelectorAll("abbr")].map((sign) => sign.title);
    return `${token.dataset.status === "oov" ? "✕" : `id ${token.dataset.id}`} · ${(hidden.length ? hidden : points).slice(0, 4).join(" ")}`;
  }

  // The clipboard API is absent over plain HTTP, and refused in an iframe. The old command works in both.
  async function copy(button) {
    const text = "isLink" in button.dataset ? location.origin + location.pathname + button.dataset.copy : button.dataset.copy;
    if (!(await navigator.clipboard?.writeText(text).then(() => true, () => false))) {
      const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
      button.after(area);
      area.select();
      if (!document.execCommand("copy")) return; // the text stays selected, for the visitor to copy
      area.remove();
      button.focus();
    }
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), 1200);
  }

  // Only this old command puts the change on the browser's undo stack, so that Ctrl+Z takes it back.
  function rewrite(id, text) {
    field(id).focus({ preventScroll: true });
    field(id).select();
    if (!document.execCommand("insertText", false, text)) app.set({ [id]: text });
  }

  function applyFix(button) {
    // Spans count code points, and the text may have changed since this fix was offered.
    const chars = [...field("text").value];
    const start = Number(button.dataset.at);
    const end = start + [...button.dataset.source].length;
    if (chars.slice(start, end).join("") !== button.dataset.source) return;
    rewrite("text", chars.slice(0, start).join("") + button.dataset.fix + chars.slice(end).join(""));
  }

  function applyLineFixes(button) {
    const fixes = JSON.parse(button.dataset.lineFixes);
    rewrite("keywords", field("keywords").value.split("\n").map((line, index) => fixes[index + 1] ?? line).join("\n"));
  }

  async function inspect({ text, goto }) {
    if (text !== undefined) await app.set({ tab: "compare", text, line: null });
    const row = document.getElementById(`row-${goto}`);
    row?.scrollIntoView({ block: "nearest", behavior: "smooth" });
    row?.animate({ backgroundColor: ["var(--vs-lit)", "transparent"] }, 1200);
  }

  document.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    if (!button || detail > 1) return;
    const data = button.dataset;
    if ("copy" in data) copy(button);
    else if ("fix" in data) applyFix(button);
    else if ("lineFixes" in data) applyLineFixes(button);
    else if ("scroll" in data) document.getElementById(data.scroll).scrollIntoView({ behavior: "smooth" });
    else if ("text" in data || "goto" in data) inspect(data);
  });

  // A row of tokens is one tab stop, and the arrow keys move within it.
  document.addEventListener("keydown", ({ target, key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step || !target.matches("[data-status]")) return;
    const tokens = [...(target.closest(".line") ?? target.parentElement).querySelectorAll("[data-status]")];
    tokens[tokens.indexOf(target) + step]?.focus();
  });

  for (const type of ["mouseover", "focusin"]) document.addEventListener(type, ({ target }) => trace(target));
})();
