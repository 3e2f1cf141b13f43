// Text: made fit to send, and made fit to show.

const blank = /^[\p{Cc}\p{White_Space}\p{Default_Ignorable_Code_Point}\u2800]*$/u;

/**
 * One line of well-formed text, cut between characters to at most `maxBytes` of UTF-8. It is empty
 * if it would show as nothing.
 */
export function fitText(text: string, maxBytes: number): string {
  const bytes = new Uint8Array(maxBytes);
  const { written } = new TextEncoder().encodeInto(text.replace(/\p{Cc}/gu, " ").trim(), bytes);
  const fitted = new TextDecoder().decode(bytes.subarray(0, written));
  return blank.test(fitted) ? "" : fitted;
}

export function nameOf({ name }: { name: string }): string {
  return name || "Guest";
}

/** Formats a time in seconds since 1970. The date is left out if it is today. */
export function timeOf(seconds: number): string {
  const time = new Date(seconds * 1000);
  return time.toDateString() === new Date().toDateString()
    ? time.toLocaleTimeString()
    : time.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** Makes a name such as "salt-water" into a label such as "Salt water". */
export function labelOf(name: string): string {
  const capitals = ["tnt", "led"].includes(name) ? 3 : 1;
  return name.slice(0, capitals).toUpperCase() + name.slice(capitals).replaceAll("-", " ");
}

/** Such as "2:05.3". */
export function clockText(seconds: number): string {
  const tenths = Math.floor(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
