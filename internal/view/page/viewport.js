"use strict";

// Viewport is the one position and zoom that both panes of a view share.
class Viewport {
  static GRID = 128;
  // With more things than this in sight, a picture is slow to draw.
  static CROWD = 600;

  // legend, which only a plot has, tells the length of a square. pick gets each click:
  // the key of the thing under it, if there is one, and the pane.
  constructor(panes, legend, pick) {
    this.panes = panes;
    this.legend = legend;
    this.x = this.y = 0;
    this.zoom = 1;
    this.things = panes.flatMap(pane => [...pane.querySelectorAll("[data-box]")]).map(element => {
      const [x, y, width, height] = element.dataset.box.split(" ").map(Number);
      element.classList.add("away");
      const detail = element.querySelector(".detail")?.firstChild;
      const label = element.querySelector(".marker text");
      return { element, x, y, width, height, label, away: true, folded: detail instanceof Comment ? detail : null };
    });
    for (const pane of panes) this.listen(pane, pick);
  }

  listen(pane, pick) {
    let drag = null;
    pane.addEventListener("contextmenu", event => event.preventDefault());
    pane.addEventListener("pointerdown", event => {
      drag = { x: event.clientX, y: event.clientY, travelled: 0, thing: event.target.closest("[data-key]") };
      pane.setPointerCapture(event.pointerId);
    });
    pane.addEventListener("pointermove", event => {
      if (!drag) return;
      const dx = event.clientX - drag.x, dy = event.clientY - drag.y;
      Object.assign(drag, { x: event.clientX, y: event.clientY, travelled: drag.travelled + Math.hypot(dx, dy) });
      this.pan(-dx, -dy);
    });
    pane.addEventListener("pointerup", event => {
      if (drag?.travelled < 4 && event.button === 0) pick(drag.thing?.dataset.key, pane);
      drag = null;
    });
    pane.addEventListener("pointercancel", () => { drag = null; });
    pane.addEventListener("wheel", event => {
      event.preventDefault();
      const box = pane.getBoundingClientRect(), pixels = event.deltaY * (event.deltaMode ? 32 : 1);
      this.zoomBy(Math.exp(-pixels / (event.ctrlKey ? 120 : 500)), event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2);
    }, { passive: false });
  }

  pan(dx, dy) {
    this.x += dx / this.zoom;
    this.y += dy / this.zoom;
    this.drawSoon();
  }

  // The point that is dx and dy pixels from the middle stays where it is.
  zoomBy(factor, dx = 0, dy = 0) {
    const zoom = Math.min(Math.max(this.zoom * factor, 0.002), 16);
    this.x += dx / this.zoom - dx / zoom;
    this.y += dy / this.zoom - dy / zoom;
    this.zoom = zoom;
    this.drawSoon();
  }

  matching(selector) {
    return this.things.filter(thing => thing.element.matches(selector));
  }

  // frame shows the things that match, at a zoom from least to closest. It reports whether they fit.
  frame(selector, least = 0.002, closest = this.legend ? 3 : 0.9) {
    const things = this.matching(selector);
    if (!things.length) return false;
    let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
    for (const thing of things) {
      left = Math.min(left, thing.x);
      top = Math.min(top, thing.y);
      right = Math.max(right, thing.x + thing.width);
      bottom = Math.max(bottom, thing.y + thing.height);
    }
    const pane = this.panes[0], room = 70;
    const zoom = Math.min((pane.clientWidth - room) / (right - left + room), (pane.clientHeight - room) / (bottom - top + room), closest);
    Object.assign(this, { x: (left + right) / 2, y: (top + bottom) / 2, zoom: Math.max(zoom, least) });
    this.draw();
    return zoom >= least;
  }

  frameAll() {
    this.frame("[data-key]");
  }

  frameChanges() {
    for (const selector of [".in-conflict", ".added, .removed, .changed", ".moved", "[data-key]"]) {
      if (this.matching(selector).length) return this.frame(selector);
    }
    return this.draw();
  }

  // A crowded picture is slid and scaled as it is, and drawn again when the hand rests.
  drawSoon() {
    const { x, y, zoom, inSight } = this.drawn;
    if (inSight <= Viewport.CROWD) {
      this.pending ||= requestAnimationFrame(() => { this.pending = 0; this.draw(); });
      return;
    }
    for (const pane of this.panes) {
      pane.firstElementChild.classList.add("sliding");
      pane.firstElementChild.style.transform = `translate(${(x - this.x) * this.zoom}px, ${(y - this.y) * this.zoom}px) scale(${this.zoom / zoom})`;
    }
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.draw(), 150);
  }

  draw() {
    const width = this.panes[0].clientWidth / this.zoom, height = this.panes[0].clientHeight / this.zoom;
    const left = this.x - width / 2, top = this.y - height / 2;
    const inSight = this.cull(left, top, width, height);
    this.drawn = { x: this.x, y: this.y, zoom: this.zoom, inSight };
    // Labels that are too small to read are left out, the sooner the more there are.
    const far = this.zoom < (inSight > Viewport.CROWD ? 0.35 : 0.14);
    if (!far) this.unfold();
    if (this.legend) this.spreadLabels();
    let square = Viewport.GRID * this.zoom;
    while (square < 24) square *= 10;
    if (this.legend) this.legend.textContent = Math.round(this.legend.dataset.square * square / this.zoom / Viewport.GRID);
    const large = `${square}px ${square}px`, small = square < 64 ? "0 0" : `${square / 8}px ${square / 8}px`;
    // Each change of this restyles the whole picture, so it goes in steps.
    const unit = String(1.15 ** Math.round(Math.log(1 / this.zoom) / Math.log(1.15)));
    for (const pane of this.panes) {
      pane.style.backgroundSize = [large, large, small, small].join();
      pane.style.backgroundPosition = `${-left * this.zoom % square}px ${-top * this.zoom % square}px`;
      const picture = pane.firstElementChild;
      picture.style.transform = "";
      picture.classList.remove("sliding");
      picture.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
      picture.classList.toggle("far", far);
      if (picture.style.getPropertyValue("--unit") !== unit) picture.style.setProperty("--unit", unit);
    }
  }

  // spreadLabels shows as many of a plot's labels as fit, the most important first.
  spreadLabels() {
    const rank = thing => thing.rank ??= thing.element.matches(".in-conflict") ? 0 : thing.element.matches(".unchanged") ? 2 : 1;
    const CELL = 12, least = this.zoom < 1 ? 1 : 2, cell = at => Math.round(at * this.zoom / CELL);
    for (const pane of this.panes) {
      const spots = this.things.filter(thing => thing.label && !thing.away && thing.element.parentNode.parentNode === pane);
      // In a crowd of conflicts a label would hide others.
      const conflicts = spots.filter(thing => rank(thing) === 0);
      const taken = new Set(conflicts.length > 12 ? conflicts.map(thing => `${cell(thing.x)} ${cell(thing.y)}`) : []);
      for (const thing of spots.sort((a, b) => rank(a) - rank(b))) {
        const line = dy => Array.from({ length: 1 + thing.label.textContent.length * 7.5 / CELL }, (_, i) => `${cell(thing.x) + 1 + i} ${cell(thing.y) + dy}`);
        const fits = rank(thing) <= least && !line(0).some(at => taken.has(at));
        if (fits) for (const at of [-1, 0, 1].flatMap(line)) taken.add(at);
        thing.element.classList.toggle("labelled", fits);
      }
    }
  }

  unfold() {
    for (const thing of this.things) {
      if (thing.away || !thing.folded) continue;
      thing.folded.parentNode.innerHTML = thing.folded.data;
      thing.folded = null;
    }
  }

  // cull hides what is out of sight, which keeps thousands of nodes quick, and counts the rest.
  cull(left, top, width, height) {
    const reach = 400 + 100 / this.zoom;
    let inSight = 0;
    for (const thing of this.things) {
      const away = thing.x > left + width + reach || thing.x + thing.width < left - reach ||
        thing.y > top + height + reach || thing.y + thing.height < top - reach;
      if (away !== thing.away) thing.element.classList.toggle("away", thing.away = away);
      if (!away) inSight++;
    }
    return inSight;
  }
}
