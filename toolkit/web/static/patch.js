// Makes the page equal to new HTML by changing only what differs, so that focus, scrolling and typing go on.
(() => {
  function patch(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
    if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
    if (old.nodeName === "DETAILS") fresh.open = old.open;
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    patchChildren(old, fresh);
  }

  // A node with an id is only ever matched with the node of the same id.
  function patchChildren(parent, fresh) {
    const olds = [...parent.childNodes];
    const wanted = new Set([...fresh.children].map((child) => child.id));
    let next = 0;
    for (const node of [...fresh.childNodes]) {
      while (olds[next]?.id && !wanted.has(olds[next].id)) olds[next++].remove();
      const twin = node.id ? olds.findIndex((old, at) => at >= next && old.id === node.id) : olds[next] && !olds[next].id ? next : -1;
      if (twin < 0) {
        parent.insertBefore(node, olds[next] ?? null);
        continue;
      }
      while (next < twin) olds[next++].remove();
      patch(olds[next++], node);
    }
    for (const spare of olds.slice(next)) spare.remove();
  }

  // After a visitor has used a control, its attributes no longer set its value, so we set it here.
  function showValues(root, state) {
    for (const control of root.querySelectorAll("textarea, select, input:not([type=file])")) {
      const held = state[control.dataset.key];
      if (control.type === "checkbox") {
        control.checked = held === undefined ? control.defaultChecked : held === "true";
      } else if (control.options) {
        const options = [...control.options];
        const chosen = options.find((option) => option.value === held) ?? options.find((option) => option.defaultSelected) ?? options[0];
        if (chosen) chosen.selected = true;
      } else if (control.value !== (held ?? control.defaultValue)) {
        control.value = held ?? control.defaultValue;
      }
    }
  }

  function show(root, html, state) {
    const focused = document.activeElement;
    const regions = [...root.querySelectorAll("[id][tabindex='-1']")].filter((region) => region.contains(focused));
    const panels = [...root.querySelectorAll("details[id][open]")];
    const selection = [focused?.selectionStart, focused?.selectionEnd];
    patchChildren(root, Object.assign(document.createElement("template"), { innerHTML: html }).content);
    showValues(root, state);
    // What has moved to another parent was drawn anew, as when a setting makes the line wrap.
    for (const { id } of panels) document.getElementById(id)?.toggleAttribute("open", true);
    if (!focused || focused.isConnected) return;
    const twin = focused.matches("input, select") && focused.dataset.key && root.querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`);
    if (!twin) return regions.findLast((region) => region.isConnected)?.focus({ preventScroll: true });
    twin.focus();
    if (twin.type === "text") twin.setSelectionRange(...selection);
  }

  window.vocabscope = { show, showValues };
})();
