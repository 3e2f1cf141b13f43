// What the browser remembers. Storage may be forbidden or full, and the page works without it.

type Area = "localStorage" | "sessionStorage";

export function recall(key: string, area: Area = "localStorage"): string | null {
  try {
    return window[area].getItem(`sandlot.${key}`);
  } catch {
    return null;
  }
}

/** Returns whether it will be remembered. */
export function remember(key: string, value: string, area: Area = "localStorage"): boolean {
  try {
    window[area].setItem(`sandlot.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
