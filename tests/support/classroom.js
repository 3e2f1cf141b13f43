// A class behind one address, for the tests and the benchmark of fairness.

import { readFileSync } from "node:fs";
import { PlainClient } from "./plain_client.js";

export const teacher = "the-secret-of-the-teacher";
const post = (key, body) => ({ key, method: "POST", body });
export const secretOf = (pupil) => `the-secret-of-pupil-${pupil}`;

/** The most memory that the server has ever held. */
export const peakMb = ({ pid }) =>
  Math.round(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1] / 1024);

/** Begins a class in a room whose lower half is stone, and has all its pupils join at once. */
export async function beginClass(server, size, { width, height }) {
  const { name } = await server.json("rooms", post(teacher, { width, height }));
  const builder = await PlainClient.join(server, name, { key: teacher });
  await builder.build("stone", [0, height / 2], [width - 1, height - 1]);
  await builder.leave();
  const { id } = await server.json(`rooms/${name}/class`, post(teacher, { title: "Heat" }));
  const join = (_, pupil) =>
    server.json(`classes/${id}/join`, post(secretOf(pupil), { name: `Zoë ${pupil}` }));
  const copies = await Promise.all(Array.from({ length: size }, join));
  return { lesson: `classes/${id}`, rooms: copies.map(({ room }) => room) };
}

/** Gives the status, once the whole body has come. */
export async function statusOf(asked) {
  const response = await asked;
  await response.arrayBuffer();
  return response.status;
}

/**
 * All the pupils come to their rooms at once, and stay if there is space. Then the teacher watches
 * the wall, downloads everything and resets it. Gives how many got in, and each request's status.
 */
export async function crowdIn(server, { lesson, rooms }) {
  const pupils = await Promise.all(
    rooms.map((room, pupil) => PlainClient.join(server, room, { key: secretOf(pupil) })),
  );
  const seated = pupils.filter(({ closed }) => !closed);
  await Promise.all(seated.map((pupil) => pupil.build("wall", [0, 0], [9, 9])));
  const asked = [`${lesson}/worlds.zip`, ...rooms.map((room) => `rooms/${room}/thumbnail.png`)];
  const statuses = await Promise.all(
    asked.map((path) => statusOf(server.api(path, { key: teacher }))),
  );
  statuses.push(await statusOf(server.api(`${lesson}/reset`, post(teacher))));
  await Promise.all(seated.map((pupil) => pupil.leave()));
  return { seated: seated.length, statuses };
}
