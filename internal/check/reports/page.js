const search = document.getElementById("search");
const onlyFailed = document.getElementById("only-failed");

function filterChecks() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (text) => words.every((word) => text.toLowerCase().includes(word));
  for (const check of document.querySelectorAll(".check")) {
    for (const cause of check.querySelectorAll(".cause")) {
      const above = check.dataset.name + " " + cause.querySelector(".what").textContent + " ";
      for (const item of cause.querySelectorAll("li")) item.hidden = !matches(above + item.textContent);
      cause.hidden = !cause.querySelector("li:not([hidden])");
    }
    const found = check.querySelector(".cause:not([hidden])");
    check.hidden = !(found || matches(check.dataset.name)) || (onlyFailed.checked && check.dataset.state !== "failed");
    if (found && words.length) {
      for (const fold of [check, ...check.querySelectorAll("details")]) fold.open = true;
    }
  }
  document.getElementById("no-match").hidden = !!document.querySelector(".check:not([hidden])");
}

search.addEventListener("input", filterChecks);
onlyFailed.addEventListener("change", filterChecks);
