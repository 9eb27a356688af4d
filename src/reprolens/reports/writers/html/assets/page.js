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

for (const label of document.querySelectorAll(".list-filter")) {
  const list = label.parentElement;
  const items = [...list.querySelectorAll(".item")];
  label.hidden = false;
  label.addEventListener("input", ({ target }) => {
    const words = target.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const item of items) {
      const text = item.textContent.toLowerCase();
      item.hidden = !words.every((word) => text.includes(word));
    }
    list.classList.toggle("filtered", words.length > 0);
    const matches = items.filter((item) => !item.hidden).length;
    label.querySelector("[role=status]").textContent = words.length ? `${matches} of ${items.length}` : "";
  });
}
