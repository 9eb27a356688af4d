const root = document.documentElement;
const themeButton = document.getElementById("theme");
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const otherTheme = () => ((root.dataset.theme ?? (systemDark.matches && "dark")) === "dark" ? "light" : "dark");

function nameThemeButton() {
  themeButton.textContent = otherTheme() === "dark" ? "Dark theme" : "Light theme";
}

themeButton.addEventListener("click", () => {
  root.dataset.theme = otherTheme();
  nameThemeButton();
});
systemDark.addEventListener("change", nameThemeButton);
nameThemeButton();
themeButton.hidden = false;

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open], [data-bulky])");
  folded.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});
