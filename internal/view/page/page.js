{
  const byId = id => document.getElementById(id);
  const list = byId("list"), tabs = byId("tabs"), stage = byId("view"), details = byId("details");
  const keyed = key => `[data-key="${CSS.escape(key)}"]`;
  // A view is made from its template when it is first shown, and keeps its position.
  const made = new Map();
  let sheet = null, view = null, chosen = null;

  function showSheet(next) {
    if (next === sheet) return;
    sheet?.classList.remove("shown");
    sheet = next;
    sheet.classList.add("shown");
    byId("stage").classList.toggle("conflicted", sheet.classList.contains("conflicted"));
    tabs.replaceChildren(byId(sheet.dataset.tabs).content.cloneNode(true));
  }

  function make(id) {
    // The overview stays in its template too, as the source of each item's facts.
    const content = byId("v" + id).content;
    const nodes = [...(content.firstElementChild.matches(".overview") ? content.cloneNode(true) : content).children];
    const panes = [...nodes[0].querySelectorAll(".pane")], trees = nodes[0].querySelectorAll(".tree");
    trees.forEach((tree, i) => tree.addEventListener("scroll", () => { if (tree.matches(":hover")) trees[1 - i].scrollTop = tree.scrollTop; }));
    startViewers(nodes[0]);
    return { id, nodes, viewport: panes.length ? new Viewport(panes, nodes.at(-1).querySelector("[data-square]"), pick) : null };
  }

  function showView(id) {
    if (view?.id === id) return;
    const isNew = !made.has(id);
    if (isNew) made.set(id, make(id));
    view = made.get(id);
    stage.replaceChildren(...view.nodes);
    for (const tab of tabs.children) tab.setAttribute("aria-selected", tab.dataset.view === id);
    tabs.querySelector("[aria-selected=true]").scrollIntoView({ block: "nearest", inline: "nearest" });
    byId("zoom").hidden = !view.viewport;
    details.hidden = view.nodes[0].matches(".overview, .code");
    if (isNew) view.viewport?.frameChanges();
    else view.viewport?.draw();
    stage.querySelector(":is(.branch, tr[data-key]):is(.in-conflict, :not(.unchanged))")?.scrollIntoView({ block: "center" });
  }

  // showFacts copies the items' parts of the overview below the view.
  function showFacts(items) {
    const overview = byId(sheet.dataset.tabs.replace("t", "v")).content;
    details.replaceChildren(...items.slice(0, 100).map(item => overview.querySelector(`[data-item="${item.id}"]`).cloneNode(true)));
    details.scrollTop = 0;
  }

  function showTab(id) {
    showView(id);
    const inView = `.item[data-view="${id}"]`;
    showFacts([...sheet.querySelectorAll(inView)].filter(item => !item.closest("ul").previousElementSibling.matches(inView)));
  }

  function choose(item, jump = true) {
    showSheet(item.closest(".sheet"));
    sheet.open = true;
    showView(item.dataset.view);
    for (const element of document.querySelectorAll(".chosen")) element.classList.remove("chosen");
    chosen = item;
    item.classList.add("chosen");
    item.scrollIntoView({ block: "nearest" });
    const facts = `[data-item="${item.id}"]`;
    showFacts([item]);
    const target = details.hidden ? facts : keyed(item.dataset.to), shown = stage.querySelectorAll(target);
    for (const element of shown) element.classList.add("chosen");
    if (!jump) return;
    if (!view.viewport) {
      for (const element of shown) element.scrollIntoView({ block: details.hidden ? "start" : "center" });
    } else if (!shown.length) {
      view.viewport.frameChanges();
    } else if (!view.viewport.frame(target, 0.3)) {
      view.viewport.frame(`.side:last-child ${target}`);
    }
  }

  function pick(key) {
    const item = key && sheet.querySelector(`.item[data-view="${view.id}"][data-to="${CSS.escape(key)}"]`);
    if (item) choose(item, false);
  }

  function open(next) {
    showSheet(next);
    showTab(tabs.firstElementChild.dataset.view);
    chosen = null;
  }

  function step(by) {
    const items = [...list.querySelectorAll(".item")].filter(item => !item.closest("[hidden]"));
    const from = chosen ? items.indexOf(chosen) : items.findIndex(item => sheet.contains(item)) - Math.max(by, 0);
    if (items.length) choose(items.at((from + by) % items.length));
  }

  function filter(text) {
    const has = element => element.textContent.toLowerCase().includes(text);
    for (const each of list.children) {
      const named = [...each.querySelectorAll("summary > :not(.summary)")].some(has);
      each.hidden = !has(each);
      if (text) each.open = !named || each.open;
      for (const line of each.querySelectorAll("li")) line.hidden = !named && !has(line);
    }
  }

  list.addEventListener("click", event => {
    const item = event.target.closest(".item"), heading = event.target.closest("summary");
    if (item) {
      event.preventDefault();
      choose(item);
      history.replaceState(null, "", item.hash);
    } else if (heading && heading.parentElement !== sheet) {
      event.preventDefault();
      heading.parentElement.open = true;
      open(heading.parentElement);
    }
  });
  tabs.addEventListener("click", event => {
    const tab = event.target.closest("button");
    if (tab) showTab(tab.dataset.view);
  });
  stage.addEventListener("click", event => {
    const thing = event.target.closest(".branch, .grid [data-key]");
    if (thing) pick(thing.dataset.key);
  });
  byId("filter").addEventListener("input", event => filter(event.target.value.trim().toLowerCase()));

  const actions = [
    ["next", ["n", "j", "F7"], () => step(1)],
    ["previous", ["p", "k"], () => step(-1)],
    ["fit-changes", ["f"], () => view.viewport?.frameChanges()],
    ["fit-all", ["Home"], () => view.viewport?.frameAll()],
    ["zoom-in", ["+", "="], () => view.viewport?.zoomBy(1.3)],
    ["zoom-out", ["-"], () => view.viewport?.zoomBy(1 / 1.3)],
  ];
  const pans = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] };

  if (list.firstElementChild) {
    for (const [id, , act] of actions) byId(id).addEventListener("click", act);
    document.addEventListener("keydown", event => {
      if (event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
      const action = actions.find(([, keys]) => keys.includes(event.key));
      if (action) action[2]();
      else if (view.viewport && event.key in pans) view.viewport.pan(...pans[event.key]);
      else return;
      if (view.viewport || event.key !== "Home") event.preventDefault();
    });
    new ResizeObserver(() => view.viewport?.draw()).observe(stage);
    const few = list.querySelectorAll(".item").length < 200;
    for (const each of list.children) each.open = few || each === list.firstElementChild;
    const linked = byId(location.hash.slice(1));
    if (linked?.matches(".item")) choose(linked);
    else open(list.firstElementChild);
  }
}
