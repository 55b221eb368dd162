// The drop zones. Each sends its files, and then asks for its action. Of a model's weights, only the header is sent.
(() => {
  const app = window.vocabscope;
  const ARCHIVE = /\.(zip|tar|nemo|tgz|tbz2?|txz|gz|bz2|xz)$/i;
  const NO_PART_OF_A_MODEL = /(^|\/)(\.|__MACOSX\/|espeak-ng-data\/)|\.(wav|flac|mp3|ogg|png|jpe?g|gif|mp4|pdf|py|sh|utf8)$/i;
  const SAFETENSORS = /\.safetensors$/i;
  const HIDDEN = /(^|\/)(\.[^/]|__MACOSX\/)/;
  const READ_AT_A_TIME = 200;
  let queue = Promise.resolve(); // so that files arrive in the order in which they were dropped

  // What to send for one file of a model. Weights with no header go as an empty file, so that the card can list them.
  async function partToSend(file, path, { weights, limit, fstLimit, headerLimit }) {
    const header = await app.headerOf(file, Number(headerLimit));
    if (header) return new File(header, file.name);
    const isInFolder = path.includes("/");
    const isRule = path.toLowerCase().endsWith(".fst") && file.size <= Number(fstLimit);
    const isBulk = !isRule && weights.split(" ").some((suffix) => path.toLowerCase().endsWith(suffix));
    if (isBulk) return new File([], file.name);
    const isText = /\.(txt|json|ya?ml|model|vocab|dict)$/i.test(path);
    return isInFolder && (NO_PART_OF_A_MODEL.test(path) || ARCHIVE.test(path) || (!isText && file.size > limit)) ? null : file;
  }

  async function send(zone, found) {
    const [sent, refusals] = [[], []];
    document.body.dataset.uploading = zone.upload;
    for (const [whole, path] of await found) {
      const refuse = (reason) => refusals.push(`${path}: ${reason}`);
      const file = zone.weights ? await partToSend(whole, path, zone) : whole;
      const isArchive = zone.weights && ARCHIVE.test(path);
      if (!file) continue;
      if (file.size > Number(isArchive ? zone.archiveLimit : zone.limit)) refuse(isArchive ? zone.archiveTooLarge : zone.tooLarge);
      else await app.upload(file).then((stored) => sent.push([stored.path, path, SAFETENSORS.test(path) ? whole.size : null]), () => refuse(zone.failed));
    }
    if (!sent.length && !refusals.length) refusals.push(zone.nothing);
    const value = zone.weights ? JSON.stringify(sent) : sent[0]?.[0];
    await app.act(sent.length ? zone.upload : null, value, { [`notice:${zone.upload}/failed`]: refusals.join("\n") });
  }

  // Tens of thousands of uploads would take minutes, so the files of a corpus go as one: a line of JSON with each
  // path and size, and then all of their bytes. Of a recording, only the name is sent.
  async function sendCorpus(zone, found) {
    document.body.dataset.uploading = zone.upload;
    const all = await found;
    if (all.length === 1 && !all[0][1].includes("/")) return send(zone, all);
    const [text, recording] = [zone.textFile, zone.recording].map((pattern) => new RegExp(pattern, "i"));
    const isText = (path) => !recording.test(path) && (text.test(path) || !path.includes("/"));
    const texts = all.filter(([, path]) => isText(path) && !HIDDEN.test(path));
    const sounds = all.filter(([, path]) => recording.test(path) && !HIDDEN.test(path));
    const listed = [...texts.map(([file, path]) => [path, file.size]), ...sounds.map(([, path]) => [path, 0])];
    const finish = (stored, refusal) => app.act(stored ? `${zone.upload}-files` : null, stored, { [`notice:${zone.upload}/failed`]: refusal });
    if (!texts.length) return finish(null, zone.noText);
    const size = listed.reduce((sum, [path, bytes]) => sum + path.length + bytes, 0);
    if (listed.length > Number(zone.mostFiles) || size > Number(zone.limit)) return finish(null, zone.tooMany);
    const stored = await bundle(listed, texts).then(app.upload).catch(() => null);
    return finish(stored?.path, stored ? "" : zone.failed);
  }

  async function bundle(listed, texts) {
    const parts = [`${JSON.stringify(listed)}\n`];
    for (let at = 0; at < texts.length; at += READ_AT_A_TIME) {
      parts.push(...(await Promise.all(texts.slice(at, at + READ_AT_A_TIME).map(([file]) => file.arrayBuffer()))));
    }
    return new File(parts, "corpus-files");
  }

  function receive(zone, found) {
    const corpus = zone.closest("[data-text-file]");
    const settings = { ...corpus?.dataset, ...zone.dataset };
    queue = queue.then(() => (corpus ? sendCorpus : send)(settings, found)).catch(reportError).then(() => delete document.body.dataset.uploading);
  }

  async function filesUnder(entry) {
    const call = (target, method) => new Promise((resolve, reject) => target[method](resolve, reject));
    const path = entry.fullPath.slice(1);
    if (entry.isFile) return [[await call(entry, "file"), path]];
    const [reader, found] = [entry.createReader(), []];
    for (let some; !NO_PART_OF_A_MODEL.test(`${path}/`) && (some = await call(reader, "readEntries")).length; ) {
      found.push(...(await Promise.all(some.map(filesUnder))));
    }
    return found.flat();
  }

  document.addEventListener("change", ({ target }) => {
    if (!target.matches(".zone input, [data-zone]")) return;
    const zone = target.closest(".zone") ?? document.querySelector(`#${target.dataset.zone} .zone`);
    receive(zone, [...target.files].map((file) => [file, file.webkitRelativePath || file.name]));
    target.value = ""; // so that the same file can be chosen again after an edit
  });

  document.addEventListener("dragover", (event) => event.target.closest?.(".zone") && event.preventDefault());

  document.addEventListener("drop", (event) => {
    const zone = event.target.closest?.(".zone");
    if (!zone) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file").slice(0, zone.control.multiple ? undefined : 1);
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory && zone.control.multiple ? filesUnder(entry) : [[file, file.name]];
    });
    receive(zone, Promise.all(found).then((lists) => lists.flat()));
  });
})();
