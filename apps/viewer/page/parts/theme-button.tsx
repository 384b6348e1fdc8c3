import { useLayoutEffect, useState } from "preact/hooks";

const THEMES = ["auto", "light", "dark"];

export function ThemeButton() {
  const [theme, setTheme] = useState(() => localStorage.getItem("theme") ?? "auto");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem("theme", theme);
  }, [theme]);
  return (
    <button type="button" onClick={() => setTheme(THEMES[THEMES.indexOf(theme) + 1] ?? "auto")}>
      Theme: {theme}
    </button>
  );
}
