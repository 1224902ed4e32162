// The switch between the page's light and dark themes. The picture follows the page.

export function isDark(): boolean {
  const chosen = document.documentElement.style.colorScheme;
  return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

export function attachThemeSwitch(toggle: HTMLButtonElement): void {
  const label = (): void => {
    toggle.textContent = isDark() ? "Light theme" : "Dark theme";
  };
  toggle.addEventListener("click", () => {
    document.documentElement.style.colorScheme = isDark() ? "light" : "dark";
    label();
  });
  label();
}
