
{
  const byId = id => document.getElementById(id), main = document.querySelector("main"), list = byId("list");
  const choose = inside => press(() => inside.closest(".column").querySelector("button.pick"));
  const pictures = new Pictures(byId("stage"), choose), client = new Client(show);

  function show(parts, quietly) {
    if (parts.problem || !quietly) Object.assign(byId("problem"), { textContent: parts.problem, hidden: !parts.problem });
    list.inert = byId("stage").inert = Boolean(parts.lost);
    if (parts.stage === undefined) return;
    const focused = document.activeElement.id, scrolled = byId("questions")?.scrollTop;
    list.innerHTML = parts.list;
    pictures.replace(parts.stage);
    byId("questions")?.scrollTo(0, scrolled);
    if (!quietly) list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    byId(focused)?.focus({ preventScroll: true });
  }

  // step goes round the list from the present question to the next that matches.
  function step(by, selector = "a") {
    const all = [...list.querySelectorAll("a.question")], from = all.findIndex(link => link.matches("[aria-current]"));
    const next = all.map((_, i) => all.at((from + by * (i + 1)) % all.length)).find(link => link.matches(selector));
    return next ? client.go(next.dataset.at) : byId("write").focus();
  }

  const actions = {
    next: () => step(1),
    previous: () => step(-1),
    frame: () => pictures.frame(true),
    frameAll: () => pictures.viewport?.frameAll(),
    zoomIn: () => pictures.viewport?.zoomBy(1.3),
    zoomOut: () => pictures.viewport?.zoomBy(1 / 1.3),
    help: () => byId("help").showModal(),
    layout() {
      main.classList.toggle("stacked");
      pictures.frame();
    },
  };

  // press does what a control says of itself, once earlier steps are over.
  function press(find) {
    client.queue(() => {
      const control = find();
      if (!control || control.disabled) return null;
      const { post, scope = "", answer = "", at, tab } = control.dataset;
      if (post) return client.post(post, { scope, answer });
      if (tab) return client.load(Number(tab));
      return at ? client.go(at) : actions[control.dataset.do]();
    });
  }

  document.addEventListener("click", event => {
    const control = event.target.closest(":is(a, button):is([data-post], [data-at], [data-tab], [data-do])");
    if (control && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      // After a click, Enter means the next question and not the same button again.
      if (event.detail) control.blur();
      press(() => control);
    } else if (event.target.closest(".column") && !event.target.closest(".pane") && getSelection().isCollapsed) {
      choose(event.target);
    }
  });

  const pans = { arrowleft: [-80, 0], arrowright: [80, 0], arrowup: [0, -80], arrowdown: [0, 80] };
  document.addEventListener("keydown", event => {
    if (event.ctrlKey || event.metaKey || event.altKey || byId("help").open) return;
    const key = (event.shiftKey && /^[a-z]$/i.test(event.key) ? "shift+" : "") + event.key.toLowerCase();
    if (key in pans && event.target.id !== "details") {
      event.preventDefault();
      client.queue(() => pictures.pan(...pans[key]));
    } else if (key === "enter" && !event.target.matches("a, button")) {
      event.preventDefault();
      client.queue(() => step(1, ".open:not(:has(+ ul))"));
    } else if (key === "v") {
      client.queue(() => client.load(client.tab + 1));
    } else {
      press(() => document.querySelector(`[data-keys~="${CSS.escape(key)}"]`));
    }
  });
}
