// What needs no server: tracing a token, copying, and putting a fix into the text.
(() => {
  const app = window.vocabscope;
  const field = (id) => document.querySelector(`#${id} textarea`);
  const spanOf = (element) => element.dataset.span.split(" ").map(Number);

  function trace(target) {
    const results = document.getElementById("results");
    for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
    const origin = target.closest?.("#results [data-span]");
    if (!origin) return;
    const [start, end] = spanOf(origin);
    for (const other of results.querySelectorAll("span[data-span]")) {
      const [from, to] = spanOf(other);
      if (other === origin || (from < end && start < to)) other.classList.add("lit");
    }
    const names = [...results.querySelectorAll(".source .lit")].map((char) => char.title);
    const token = origin.dataset.status ? `${origin.dataset.status === "oov" ? "unknown" : "id " + origin.dataset.id} · ` : "";
    const output = results.querySelector("output");
    if (output) output.textContent = token + (names.slice(0, 3).join(", ") || "no text of its own") + (names[3] ? ", …" : "");
  }

  // The clipboard API is absent over plain HTTP, and refused in an iframe. The old command works in both.
  async function copy(button) {
    const text = button.dataset.copy;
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

  function rewrite(id, text) {
    app.set({ [id]: text });
    field(id).focus({ preventScroll: true });
  }

  function applyFix(button) {
    // Spans count code points, and the text may have changed since this fix was offered.
    const chars = [...field("text").value];
    const [start, end] = spanOf(button.closest("[data-span]"));
    if (chars.slice(start, end).join("") !== button.dataset.source) return;
    rewrite("text", chars.slice(0, start).join("") + button.dataset.fix + chars.slice(end).join(""));
  }

  function applyLineFixes(button) {
    const fixes = JSON.parse(button.dataset.lineFixes);
    rewrite("keywords", field("keywords").value.split("\n").map((line, index) => fixes[index + 1] ?? line).join("\n"));
  }

  async function inspect({ text, goto }) {
    if (goto === undefined) return rewrite("text", text);
    if (text !== undefined) await app.set({ tab: "compare", text });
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
    else if ("text" in data || "goto" in data) inspect(data);
  });

  for (const type of ["mouseover", "focusin"]) document.addEventListener(type, ({ target }) => trace(target));
})();
