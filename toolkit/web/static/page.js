// The HTML comes from the server. This file connects it: tracing tokens, copying, and setting Gradio's boxes.
(() => {
  const field = (id) => document.querySelector(`#${id} textarea, #${id} input`);

  function setBox(id, value) {
    field(id).value = value;
    field(id).dispatchEvent(new Event("input", { bubbles: true }));
  }

  function choose(id, key, value) {
    const choices = JSON.parse(field(id).value || "{}");
    if (value === "") delete choices[key];
    else choices[key] = value;
    setBox(id, JSON.stringify(choices));
  }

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
    results.querySelector("output").textContent = token + (names.slice(0, 3).join(", ") || "no text of its own") + (names[3] ? ", …" : "");
  }

  async function copy(button) {
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(button.dataset.copy);
    } else {
      // A page served over plain HTTP to another machine has no clipboard API.
      const area = Object.assign(document.body.appendChild(document.createElement("textarea")), { value: button.dataset.copy });
      area.select();
      document.execCommand("copy");
      area.remove();
    }
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), 1200);
  }

  function applyFix(button) {
    // Spans count code points, and the text may have changed since this fix was offered.
    const chars = [...field("text").value];
    const [start, end] = spanOf(button.closest("[data-span]"));
    if (chars.slice(start, end).join("") !== button.dataset.source) return;
    setBox("text", chars.slice(0, start).join("") + button.dataset.fix + chars.slice(end).join(""));
  }

  function applyLineFixes(button) {
    const fixes = JSON.parse(button.dataset.lineFixes);
    setBox("keywords", field("keywords").value.split("\n").map((line, index) => fixes[index + 1] ?? line).join("\n"));
  }

  function inspect(button) {
    const { text, goto } = button.dataset;
    if (!button.closest("#tab-compare")) document.getElementById("tab-compare-button").click();
    if (text !== undefined) setBox("text", text);
    window.vocabscope.compare.goTo(goto);
  }

  // Rendering patches attributes, which a control ignores once the visitor has touched it.
  function syncControls(root) {
    for (const select of root.querySelectorAll("select")) {
      select.selectedIndex = Math.max(0, [...select.options].findIndex((option) => option.defaultSelected));
    }
    for (const input of root.querySelectorAll("input:not(:focus)")) {
      input.value = input.defaultValue;
      input.checked = input.defaultChecked;
    }
  }

  window.vocabscope = { field, setBox, syncControls };

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const data = button.dataset;
    if ("copy" in data) copy(button);
    else if ("fix" in data) applyFix(button);
    else if ("lineFixes" in data) applyLineFixes(button);
    else if ("text" in data || "goto" in data) inspect(button);
    else if ("box" in data) choose(data.box, data.key, button.value);
  });

  document.addEventListener("change", ({ target }) => {
    const data = target.dataset;
    if ("box" in data) choose(data.box, data.key, target.type === "checkbox" ? String(target.checked) : target.value);
  });

  // A row of tokens is one tab stop; the arrow keys move within it.
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[event.key];
    if (step && event.target.matches("[data-status]")) event.target[step]?.focus();
  });

  for (const type of ["mouseover", "focusin"]) document.addEventListener(type, ({ target }) => trace(target));
})();
