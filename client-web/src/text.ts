// People's text, made fit to send.

/** One line of well-formed text, cut between characters to at most `maxBytes` of UTF-8. */
export function fitText(text: string, maxBytes: number): string {
  const bytes = new Uint8Array(maxBytes);
  const { written } = new TextEncoder().encodeInto(text.replace(/\p{Cc}/gu, " ").trim(), bytes);
  return new TextDecoder().decode(bytes.subarray(0, written));
}

/** From seconds since 1970; with the date, unless that is today. */
export function timeOf(seconds: number): string {
  const time = new Date(seconds * 1000);
  return time.toDateString() === new Date().toDateString()
    ? time.toLocaleTimeString()
    : time.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

export const maxNameBytes = 96;
export const maxTitleBytes = 160;
export const maxChatBytes = 1000;
