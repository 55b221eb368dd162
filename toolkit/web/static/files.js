// The drop zones and the list of files. Changes go to the server one at a time, so that none overtakes another.
(() => {
  const { field, setBox } = window.vocabscope;
  let queue = Promise.resolve();
  let changeFiles;

  function inTurn(zone, work) {
    const status = zone.querySelector("[role=status]");
    queue = queue.then(async () => {
      status.textContent = "";
      zone.ariaBusy = "true";
      const report = (message) => status.append(`✕ ${message.replace(/\p{C}/gu, "�")} `);
      await work(report).catch(() => report("The server did not answer. Try again, or reload the page."));
      zone.ariaBusy = "false";
    });
  }

  async function change(request) {
    const [ticket, listing] = await changeFiles([field("ticket").value, JSON.stringify(request)]);
    document.querySelector("#file-list .listing").innerHTML = listing;
    setBox("ticket", ticket);
  }

  function connectZone(element, upload, use) {
    const [zone, input] = [element.querySelector(".zone"), element.querySelector("input")];

    const send = (files) => inTurn(zone, async (report) => {
      const paths = [];
      for (const file of files) {
        if (file.size > Number(zone.dataset.limit)) report(`${file.name}: ${zone.dataset.refusal}`);
        else await upload(file).then(({ path }) => paths.push(path), () => report(`${file.name} could not be uploaded. Try again; a folder must be opened first.`));
      }
      if (paths.length) await use(paths);
    });

    input.addEventListener("change", () => {
      send([...input.files]);
      input.value = ""; // so that the same file can be chosen again after an edit
    });
    zone.addEventListener("dragover", (event) => event.preventDefault());
    zone.addEventListener("drop", (event) => {
      event.preventDefault();
      send([...event.dataTransfer.files].slice(0, input.multiple ? undefined : 1));
    });
  }

  function edit({ target, type }) {
    const control = target.closest(type === "click" ? "button[data-file-action]" : "select[data-file-action]");
    if (!control) return;
    const request = { action: control.dataset.fileAction, file: control.closest("[data-file]")?.dataset.file, value: control.value };
    inTurn(document.querySelector("#files .zone"), () => change(request));
  }

  window.vocabscope.files = {
    connectModel(element, upload, serverFunction) {
      changeFiles = serverFunction;
      connectZone(element, upload, (paths) => change({ action: "add", value: paths.join("\n") }));
    },
    connectCorpus(element, upload) {
      // The time makes the same file, dropped again after it expired, a change too.
      connectZone(element, upload, ([path]) => setBox("corpus-file", JSON.stringify({ path, at: Date.now() })));
    },
  };

  for (const type of ["click", "change"]) document.addEventListener(type, edit);
})();
