// The drop zones. Each sends its files, and then asks for its action with their paths.
(() => {
  const app = window.vocabscope;
  let queue = Promise.resolve(); // so that files arrive in the order in which they were dropped

  async function send({ upload: action, limit, tooLarge, failed }, files) {
    const [paths, refusals] = [[], []];
    document.body.dataset.uploading = action;
    for (const file of files) {
      const refuse = (reason) => refusals.push(`${file.name}: ${reason}`);
      if (file.size > Number(limit)) refuse(tooLarge);
      else await app.upload(file).then(({ path }) => paths.push(path), () => refuse(failed));
    }
    await app.act(paths.length ? action : null, paths.join("\n"), { [`notice:${action}/failed`]: refusals.join("\n") });
    delete document.body.dataset.uploading;
  }

  function receive(zone, files) {
    const [settings, taken] = [{ ...zone.dataset }, [...files].slice(0, zone.control.multiple ? undefined : 1)];
    queue = queue.then(() => send(settings, taken)).catch(reportError);
  }

  document.addEventListener("change", ({ target }) => {
    if (!target.matches(".zone input")) return;
    receive(target.closest(".zone"), target.files);
    target.value = ""; // so that the same file can be chosen again after an edit
  });

  document.addEventListener("dragover", (event) => event.target.closest?.(".zone") && event.preventDefault());

  document.addEventListener("drop", (event) => {
    const zone = event.target.closest?.(".zone");
    if (!zone) return;
    event.preventDefault();
    receive(zone, event.dataTransfer.files);
  });
})();
