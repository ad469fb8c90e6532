"use strict";
const $ = id => document.getElementById(id);
const data = JSON.parse($("map").dataset.map);
const packages = data.packages ?? [], groups = data.groups ?? [];
const palette = ["#7fb2f0", "#f2b46d", "#86cf9a", "#ef9a9a", "#c3a5ec", "#7fd3d6", "#e6d56c", "#eda3d0"];
const otherColour = "#b7bec8", headingHeight = 18, mostRows = 200;

function element(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function size(bytes) {
  let unit = "B";
  for (const next of ["kB", "MB", "GB", "TB"]) {
    if (bytes < 999.95) break;
    bytes /= 1000;
    unit = next;
  }
  return (unit === "B" ? bytes : bytes.toFixed(1)) + " " + unit;
}

const sum = items => items.reduce((total, item) => total + item.bytes, 0);
const largestFirst = (a, b) => b.bytes - a.bytes;

const bytesOfClass = new Map();
for (const p of packages) bytesOfClass.set(p.class, (bytesOfClass.get(p.class) ?? 0) + p.bytes);
const colours = new Map([...bytesOfClass].sort((a, b) => b[1] - a[1]).slice(0, palette.length).map(([name], i) => [name, palette[i]]));

// A folder finds its children when it is first drawn, since a game has too many to sort them all.
function folder(name, members, depth, parent) {
  return { name, members, depth, parent, bytes: sum(members) };
}

function children(node) {
  if (node.children) return node.children;
  const folders = new Map(), leaves = [];
  for (const p of node.members) {
    p.parts ??= p.name.split("/");
    const part = p.parts[node.depth];
    if (node.depth === p.parts.length - 1) leaves.push({ name: part, bytes: p.bytes, leaf: p });
    else if (folders.has(part)) folders.get(part).push(p);
    else folders.set(part, [p]);
  }
  const all = [...[...folders].map(([name, members]) => folder(name, members, node.depth + 1, node)), ...leaves];
  if (all.length === 1 && !all[0].leaf) {
    node.depth++;
    return children(node);
  }
  return node.children = all.sort(largestFirst);
}

function tree(filter) {
  const matches = p => (p.name + " " + p.class).toLowerCase().includes(filter);
  const root = { name: "All" };
  root.children = groups.map(g => folder(g.name, (g.packages ?? []).map(i => packages[i]).filter(matches), 0, root))
    .filter(g => g.members.length).sort(largestFirst);
  root.members = packages.filter(matches);
  root.bytes = sum(root.members);
  return root;
}

// squarify lays nodes in strips along the shorter side, ending a strip when one more would make it less square.
function squarify(nodes, x, y, w, h, place) {
  nodes = nodes.filter(n => n.bytes > 0);
  const scale = w * h / sum(nodes);
  for (let start = 0; start < nodes.length && w >= 1 && h >= 1;) {
    const side = Math.min(w, h);
    let end = start, area = 0, best = Infinity;
    for (; end < nodes.length; end++) {
      const thickness = (area + nodes[end].bytes * scale) / side, square = thickness * thickness;
      const worst = Math.max(nodes[start].bytes * scale / square, square / (nodes[end].bytes * scale));
      if (worst > best) break;
      best = worst;
      area += nodes[end].bytes * scale;
    }
    const thickness = area / side, upright = w >= h;
    let offset = 0;
    for (const node of nodes.slice(start, end)) {
      const length = node.bytes * scale / thickness;
      if (upright) place(node, x, y + offset, thickness, length);
      else place(node, x + offset, y, length, thickness);
      offset += length;
    }
    if (upright) { x += thickness; w -= thickness; } else { y += thickness; h -= thickness; }
    start = end;
  }
}

function drawTile(node, opens, x, y, w, h) {
  if (w < 2 || h < 2) return;
  const headed = w > 44 && h > (node.leaf ? 1 : 2.5) * headingHeight;
  const tile = element($("map"), "div", headed ? `${node.name} ${size(node.bytes)}` : "", node.leaf ? "tile leaf" : "tile folder");
  Object.assign(tile.style, { left: x + "px", top: y + "px", width: w + "px", height: h + "px" });
  tile.title = node.leaf ? `/${node.leaf.name}\n${node.leaf.class}, ${size(node.bytes)}` : `${node.name}, ${size(node.bytes)}`;
  if (node.leaf) tile.style.background = colours.get(node.leaf.class) ?? otherColour;
  if (!opens.leaf) {
    tile.classList.add("opens");
    tile.addEventListener("click", () => show(opens));
  }
  if (node.leaf) return;
  const top = headed ? headingHeight : 0, edge = headed ? 2 : 0;
  squarify(children(node), x + edge, y + top, w - 2 * edge, h - top - edge, (child, ...box) => drawTile(child, opens, ...box));
}

function link(parent, node) {
  const button = element(parent, "button", node.name);
  button.addEventListener("click", () => show(node));
  return button;
}

let current;

function show(node) {
  current = node;
  for (const id of ["trail", "map", "rows"]) $(id).replaceChildren();
  const trail = [];
  for (let n = node; n; n = n.parent) trail.unshift(n);
  for (const n of trail) link($("trail"), n).setAttribute("aria-pressed", n === node);
  const inside = children(node);
  squarify(inside, 0, 0, $("map").clientWidth, $("map").clientHeight, (child, ...box) => drawTile(child, child, ...box));
  $("total").textContent = `${size(node.bytes)} in ${node.members.length} package${node.members.length === 1 ? "" : "s"}.` +
    (sum(inside) > node.bytes ? " Some are drawn in more than one group." : "") +
    (inside.length > mostRows ? ` The table has the largest ${mostRows} of ${inside.length}.` : "");
  for (const child of inside.slice(0, mostRows)) {
    const row = element($("rows"), "tr");
    if (child.leaf) element(row, "td", child.name); else link(element(row, "td"), child);
    element(row, "td", child.leaf?.class ?? "", "muted");
    element(row, "td", child.members?.length ?? 1, "number");
    element(row, "td", size(child.bytes), "number");
    element(row, "td", (100 * child.bytes / (node.bytes || 1)).toFixed(1) + "%", "number");
  }
}

for (const [name, colour] of [...colours, ...(bytesOfClass.size > colours.size ? [["other", otherColour]] : [])]) {
  const entry = element($("legend"), "span");
  element(entry, "i").style.background = colour;
  entry.append(name);
}
$("filter").addEventListener("input", () => show(tree($("filter").value.trim().toLowerCase())));
addEventListener("resize", () => show(current));
show(tree(""));
