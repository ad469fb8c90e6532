
// Client asks the program for the page, one step at a time. All state but the question
// that is shown, which is in the address, lives in the program.
class Client {
  revision = "";
  tab = 0;
  ended = false;
  steps = Promise.resolve();
  waiting = 0;

  constructor(show) {
    this.show = show;
    addEventListener("popstate", () => this.queue(() => this.load(0)));
    this.queue(() => this.load(0)).then(() => this.watch());
  }

  get at() {
    return new URLSearchParams(location.hash.slice(1)).get("at") ?? "";
  }

  // queue runs a step after all earlier ones, so that keys typed quickly act on the page that they were meant for.
  queue(step) {
    const busy = change => document.querySelector("main").classList.toggle("busy", (this.waiting += change) > 0);
    busy(+1);
    return this.steps = this.steps.then(() => this.ended || step()).catch(reportError).finally(() => busy(-1));
  }

  go(at) {
    history.pushState(null, "", "#" + new URLSearchParams({ at }));
    return this.load(0);
  }

  load(tab = this.tab, quietly = false) {
    this.tab = tab;
    return this.call("view?" + new URLSearchParams({ at: this.at, tab }), {}, quietly);
  }

  post(action, fields) {
    return this.call(action, { method: "POST", body: new URLSearchParams({ ...fields, at: this.at, tab: this.tab, seen: this.revision }) });
  }

  async call(address, options, quietly) {
    const asked = this.at, response = await fetch(address, options).catch(() => null);
    if (!response) return this.lose(options.method ? "Your last step did not reach it. " : "");
    if (!response.ok) return this.show({ problem: await response.text() });
    const parts = await response.json();
    Object.assign(this, { revision: String(parts.revision), ended: parts.ended });
    if (parts.at && this.at === asked) history.replaceState(null, "", "#" + new URLSearchParams({ at: parts.at }));
    return this.show(parts, quietly);
  }

  lose(detail) {
    this.ended = true;
    this.show({ lost: true, problem: `git-nuif has ended, so this page can change nothing. ${detail}Earlier picks are kept: run git nuif resolve --web to go on.` });
  }

  // watch follows what other tabs, Git and the editor do. The program ends soon after no page does this.
  async watch() {
    while (!this.ended) {
      const revision = await fetch("wait?seen=" + this.revision).then(response => response.ok && response.text(), () => false);
      await this.queue(() => revision === this.revision || this.load(this.tab, true));
      if (revision !== this.revision) await new Promise(rested => setTimeout(rested, 500));
    }
  }
}
