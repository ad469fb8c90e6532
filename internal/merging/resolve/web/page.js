{
  const form = document.getElementById("resolve");
  const conflicts = form.querySelectorAll(".choice").length;
  const showProgress = () => {
    const chosen = form.querySelectorAll(".option > label > :checked").length;
    document.getElementById("progress").textContent = conflicts ? `${chosen} of ${conflicts} chosen` : "";
  };
  form.addEventListener("change", showProgress);
  for (const button of form.querySelectorAll("[data-all]")) {
    button.addEventListener("click", () => {
      for (const input of form.querySelectorAll(`.option.${button.dataset.all} > label > input`)) input.checked = true;
      showProgress();
    });
  }
  showProgress();

  for (const here of form.querySelectorAll(".tree .here")) {
    const tree = here.closest(".tree");
    tree.scrollTop = here.offsetTop - tree.clientHeight / 2;
  }

  // The program ends soon after no page keeps this request waiting.
  const stayOpen = () => fetch("open").catch(() => {}).then(() => setTimeout(stayOpen, 2000));
  stayOpen();
}
