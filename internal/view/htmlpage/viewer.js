for (const shot of document.querySelectorAll(".shot")) {
  const buttons = shot.querySelectorAll("button[data-view]");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      shot.dataset.view = button.dataset.view;
      for (const other of buttons) other.setAttribute("aria-pressed", other === button);
    });
  }
  shot.querySelector(".shot-slider")?.addEventListener("input", (event) => {
    shot.style.setProperty("--split", event.target.value + "%");
  });
}
