
// Pictures keeps the three pictures in step, and in place while only the picks change.
class Pictures {
  viewport = null;
  view = "";
  part = 0;
  frameLabel = "";

  constructor(stage, choose) {
    Object.assign(this, { stage, choose });
    new ResizeObserver(() => this.viewport?.draw()).observe(stage);
  }

  // replace shows the stage's new content.
  replace(html) {
    const scrolled = [".listing", "#details"].map(selector => this.stage.querySelector(selector)).map(e => e && [e.scrollLeft, e.scrollTop]);
    this.stage.innerHTML = html;
    const view = this.stage.querySelector("#columns")?.dataset.view, same = view === this.view, before = this.viewport;
    const panes = [...this.stage.querySelectorAll(".pane")], listings = [...this.stage.querySelectorAll(".listing")];
    this.view = view;
    this.viewport = panes.length ? new Viewport(panes, this.stage.querySelector("[data-square]"), (_, pane) => this.choose(pane)) : null;
    if (same && before && this.viewport) {
      Object.assign(this.viewport, { x: before.x, y: before.y, zoom: before.zoom }).draw();
      this.labelFrame();
    } else {
      this.frameLabel = "";
      this.frame();
    }
    for (const listing of listings) {
      const here = listing.querySelector(".here");
      if (same && scrolled[0]) listing.scrollTo(...scrolled[0]);
      else if (here) listing.scrollTop = here.getBoundingClientRect().top - listing.getBoundingClientRect().top - listing.clientHeight / 2;
      listing.addEventListener("scroll", () => {
        if (listing.matches(":hover, :focus")) for (const other of listings) if (other !== listing) other.scrollTo(listing.scrollLeft, listing.scrollTop);
      });
    }
    if (same && scrolled[1]) this.stage.querySelector("#details")?.scrollTo(...scrolled[1]);
  }

  // frame shows the question with the wires that it decides. If that could not be read it
  // shows one of its nodes, and with onward the next.
  frame(onward = false) {
    const viewport = this.viewport;
    if (!viewport) return;
    const [legible, least] = viewport.legend ? [0.002, 0.002] : [0.4, 0.25];
    const wanted = [".in-conflict", "[data-key].added", "[data-key].changed", "[data-key].removed", "[data-key]"].find(selector => viewport.matching(selector).length);
    if (!wanted) return void viewport.draw();
    if (viewport.frame(wanted + ", .at-stake", legible) || viewport.frame(wanted, least)) return;
    const keys = [...new Set([".foremost", wanted].flatMap(selector => viewport.matching(selector)).map(thing => thing.element.dataset.key))];
    this.part = onward ? (this.part + 1) % keys.length : 0;
    const node = `[data-key="${keys[this.part]}"]`;
    // The sides may have moved it far apart.
    if (!viewport.frame(node, 0.35, 0.6)) viewport.frame(`.column:first-child ${node}`, 0.35, 0.6);
    this.frameLabel = keys.length > 1 ? `Frame: node ${this.part + 1} of ${keys.length}` : "";
    this.labelFrame();
  }

  labelFrame() {
    if (this.frameLabel) this.stage.querySelector("#frame").textContent = this.frameLabel;
  }

  pan(dx, dy) {
    if (this.viewport) this.viewport.pan(dx, dy);
    else for (const listing of this.stage.querySelectorAll(".listing")) listing.scrollBy(dx, dy);
  }
}
